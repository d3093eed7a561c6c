// The scale of a depth-limited search, for the side to move. Estimates lie near 0 and forced wins
// far beyond them. A win is numbered by its move in the game, not by its distance, so a value means
// the same wherever in the tree it was found.
#pragma once

#include <algorithm>
#include <cstdlib>

namespace connectk::value {

inline constexpr int infinite = 30'000;
inline constexpr int largest_estimate = 20'000;

constexpr int win_on_move(int n) { return infinite - n; }
constexpr int estimate(int lead) { return std::clamp(lead, -largest_estimate, largest_estimate); }

inline bool is_decisive(int value) { return std::abs(value) > largest_estimate; }

// The move that ends the game, for a decisive value.
inline int last_move(int value) { return infinite - std::abs(value); }

// From -1 to 1, which only decisive values reach.
inline double confidence(int value) {
  constexpr int halfway = 150;
  return static_cast<double>(value) / (std::abs(value) + (is_decisive(value) ? 0 : halfway));
}

}  // namespace connectk::value
