// A set of a graph's vertices, as bits. Unlike std::bitset, it finds its first member quickly.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "tournament/run/results.hpp"

namespace connectk {

class VertexSet {
 public:
  static constexpr int none = -1;

  bool has(int vertex) const { return (words_[vertex / 64] & bit(vertex)) != 0; }
  void add(int vertex) { words_[vertex / 64] |= bit(vertex); }
  void remove(int vertex) { words_[vertex / 64] &= ~bit(vertex); }

  // The lowest member, or `none`.
  int first() const {
    for (int i = 0; i < size; ++i) {
      if (words_[i] != 0) return 64 * i + std::countr_zero(words_[i]);
    }
    return none;
  }

  template <class Use>
  void for_each(Use use) const {
    for (int i = 0; i < size; ++i) {
      for (std::uint64_t word = words_[i]; word != 0; word &= word - 1) {
        use(64 * i + std::countr_zero(word));
      }
    }
  }

  VertexSet& operator|=(const VertexSet& other) {
    for (int i = 0; i < size; ++i) words_[i] |= other.words_[i];
    return *this;
  }

  friend VertexSet operator&(VertexSet one, const VertexSet& other) {
    for (int i = 0; i < size; ++i) one.words_[i] &= other.words_[i];
    return one;
  }

  friend VertexSet operator-(VertexSet one, const VertexSet& other) {
    for (int i = 0; i < size; ++i) one.words_[i] &= ~other.words_[i];
    return one;
  }

 private:
  static constexpr int size = max_agents / 64 + 1;  // Room for every agent, and a bye.

  static std::uint64_t bit(int vertex) { return std::uint64_t{1} << vertex % 64; }

  std::array<std::uint64_t, size> words_{};
};

}  // namespace connectk
