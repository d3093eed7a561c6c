// Seeded chance that is the same with every standard library, which <random>'s distributions and
// std::shuffle are not. The generator is Steele, Lea and Flood's SplitMix64.
#pragma once

#include <cassert>
#include <cstdint>
#include <iterator>
#include <utility>

namespace connectk {

class Random {
 public:
  constexpr explicit Random(std::uint64_t seed) : state_(seed) {}

  // The seed of one numbered part of a job, so that parts can run in any order.
  static constexpr std::uint64_t derive(std::uint64_t seed, std::uint64_t part) {
    return Random(Random(seed).next() ^ part).next();
  }

  constexpr std::uint64_t next() {
    std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
  }

  // From 0 to bound - 1. The bias, at most bound / 2^32, is not worth a rejection loop.
  constexpr int below(int bound) {
    assert(bound > 0);
    return static_cast<int>((next() >> 32) * static_cast<std::uint64_t>(bound) >> 32);
  }

  // From 0 up to, but not including, 1.
  constexpr double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  template <class Items>
  constexpr auto pick(const Items& items) {
    return items[below(static_cast<int>(std::size(items)))];
  }

  template <class Items>
  constexpr void shuffle(Items& items) {
    for (int size = static_cast<int>(std::size(items)); size > 1; --size) {
      std::swap(items[size - 1], items[below(size)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace connectk
