// Numbers distinct keys from 0, in order of arrival. A key is an array of unsigned integers.
#pragma once

#include <bit>
#include <cstdint>
#include <memory_resource>
#include <utility>
#include <vector>

#include "counting/automata/budget.hpp"

namespace connectk::counting {

template <class Key>
class Interner {
 public:
  explicit Interner(Budget& budget) : budget_(&budget), keys_(&budget), slots_(64, &budget) {}

  std::uint32_t size() const { return static_cast<std::uint32_t>(keys_.size()); }
  const Key& operator[](std::uint32_t id) const { return keys_[id]; }
  std::pmr::vector<Key> keys() && { return std::move(keys_); }

  void prefetch(const Key& key) const { __builtin_prefetch(&slots_[home_of(hash_of(key))]); }

  std::uint32_t intern(const Key& key) {
    const std::uint32_t hash = hash_of(key);
    std::size_t at = home_of(hash);
    for (; slots_[at].hash != 0; at = after(at)) {
      if (slots_[at].hash == hash && equal(keys_[slots_[at].id], key)) return slots_[at].id;
    }
    slots_[at] = {hash, size()};
    keys_.push_back(key);
    if (2 * keys_.size() > slots_.size()) grow();
    return size() - 1;
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;  // Never 0 in a slot that is taken.
    std::uint32_t id = 0;
  };

  static std::uint32_t hash_of(const Key& key) {
    std::uint64_t mixed = 0;
    for (const auto word : key) mixed = (std::rotl(mixed, 29) ^ word) * 0x9e3779b97f4a7c15;
    return static_cast<std::uint32_t>(mixed >> 32) | 1;
  }

  // An array's == calls memcmp, which costs more than these few words.
  static bool equal(const Key& a, const Key& b) {
    typename Key::value_type differences = 0;
    for (std::size_t n = 0; n < a.size(); ++n) differences |= a[n] ^ b[n];
    return differences == 0;
  }

  // The high bits choose the slot, so growing reads and writes in order.
  std::size_t home_of(std::uint32_t hash) const { return hash * slots_.size() >> 32; }
  std::size_t after(std::size_t at) const { return (at + 1) & (slots_.size() - 1); }

  void grow() {
    budget_->check();
    if (slots_.size() >> 31 != 0) throw OverBudget();
    const auto old = std::exchange(slots_, std::pmr::vector<Slot>(2 * slots_.size(), budget_));
    for (const Slot slot : old) {
      if (slot.hash == 0) continue;
      std::size_t at = home_of(slot.hash);
      while (slots_[at].hash != 0) at = after(at);
      slots_[at] = slot;
    }
  }

  Budget* budget_;
  std::pmr::vector<Key> keys_;
  std::pmr::vector<Slot> slots_;
};

}  // namespace connectk::counting
