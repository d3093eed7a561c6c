// The scale of a depth-limited search, for the side to move. Estimates lie near 0 and forced wins
// far beyond them. A win is numbered by its move in the game, not by its distance, so a value means
// the same wherever in the tree it was found.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace connectk::value {

inline constexpr int infinite = 30'000;
inline constexpr int largest_estimate = 20'000;

// A lead of this much makes the odds of winning e times better.
inline constexpr int unit = 200;

constexpr int win_on_move(int n) { return infinite - n; }
constexpr int estimate(int lead) { return std::clamp(lead, -largest_estimate, largest_estimate); }

inline bool is_decisive(int value) { return std::abs(value) > largest_estimate; }

// The move that ends the game, for a decisive value.
inline int last_move(int value) { return infinite - std::abs(value); }

// The result to expect, from -1 to 1, which only decisive values reach. The curve is close to the
// logistic one, but std::sqrt is exact with every library, whereas std::exp would change games.
inline double confidence(int value) {
  const double doubt = is_decisive(value) ? 0 : 2 * unit;
  return value / std::sqrt(value * value + doubt * doubt);
}

}  // namespace connectk::value
