// The solver's time for each of many positions. It halves whenever it runs out, so that a board
// which is beyond the solver costs a short wait for each position, and not a long one. Positions
// that are solved win it back, or a few hard ones would cost a long run all but its easy ones.
#pragma once

#include <algorithm>
#include <chrono>

namespace connectk::analysis {

class AdaptiveLimit {
 public:
  // Ample for any 7x6 position, with the book.
  static constexpr std::chrono::nanoseconds longest = std::chrono::seconds(8);

  std::chrono::nanoseconds time() const {
    return longest / (1 << (debt_ + solves_a_doubling - 1) / solves_a_doubling);
  }

  void ran_out() { debt_ = std::min(debt_ + solves_a_doubling, most_halvings * solves_a_doubling); }
  void sufficed() { debt_ = std::max(debt_ - 1, 0); }

 private:
  static constexpr int most_halvings = 7;
  // So it settles where about one position in a hundred is unknown, if any limit gives that.
  static constexpr int solves_a_doubling = 100;

  int debt_ = 0;
};

}  // namespace connectk::analysis
