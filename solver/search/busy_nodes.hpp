// Marks on the nodes that threads are in. All threads search the same tree, and put off a move that
// another is already in (ABDADA), so they spread out where there is work to share, and meet again
// where there is not. Nothing is handed out or waited for, however many threads there are.
//
// None of this can change a result: a mark that is lost or mistaken changes only the order of work.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace connectk::solver {

class BusyNodes {
 public:
  // A node is known by a hash that is never zero.
  bool is_in(std::uint64_t node) const {
    return marks_[slot_of(node)].load(std::memory_order_relaxed) == node;
  }
  void enter(std::uint64_t node) {
    if (!is_in(node)) marks_[slot_of(node)].store(node, std::memory_order_relaxed);
  }
  void leave(std::uint64_t node) {
    if (is_in(node)) marks_[slot_of(node)].store(0, std::memory_order_relaxed);
  }

 private:
  static constexpr int slot_bits = 13;
  static std::size_t slot_of(std::uint64_t node) { return node >> (64 - slot_bits); }

  std::array<std::atomic<std::uint64_t>, 1 << slot_bits> marks_{};
};

}  // namespace connectk::solver
