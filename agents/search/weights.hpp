// What the evaluation counts, and for how much. tools/fit_weights makes the numbers. They are on
// the scale of value::unit, and parity.hpp explains the words.
#pragma once

#include <array>

#include <connectk/shape.hpp>

namespace connectk {

// One player's.
struct Weights {
  // By the discs that a window lacks, from 1. The last serves for any more.
  using ByLack = std::array<int, 4>;

  int tempo;  // For being to move.

  // For each window: a line that only this player has discs on.
  ByLack row;
  ByLack stack;
  ByLack diagonal;
  ByLack timely;  // More, in proportion to its holes that are timely, unless it is a stack.

  // For each column with such a threat.
  int lowest_threat;
  int timely_threat;
  int untimely_threat;
  int stacked_threats;  // Blocking the lower one opens the upper one.
  int next_threat;      // Right above where a disc would land.

  // For the threats that win if the board fills with no new ones.
  int zugzwang;
  int late_zugzwang;  // More, in proportion to the cells that are filled.
};

struct RoleWeights {
  Weights opener;
  Weights closer;
};

inline constexpr RoleWeights fitted_weights{
    .opener = {.tempo = -55,
               .row = {15, 28, 7, 3},
               .stack = {0, -7, 12, 7},
               .diagonal = {9, 20, 9, 5},
               .timely = {-13, 46, 20, 4},
               .lowest_threat = -47,
               .timely_threat = 203,
               .untimely_threat = 119,
               .stacked_threats = 85,
               .next_threat = 3,
               .zugzwang = 59,
               .late_zugzwang = 426},
    .closer = {.tempo = 151,
               .row = {24, 39, 10, 8},
               .stack = {0, 20, -17, 3},
               .diagonal = {8, 36, 14, 6},
               .timely = {-11, 14, 6, 0},
               .lowest_threat = 107,
               .timely_threat = -14,
               .untimely_threat = -22,
               .stacked_threats = 54,
               .next_threat = 37,
               .zugzwang = 66,
               .late_zugzwang = 222},
};

// They are fitted to lines of 4 and 5. With longer ones, the closer's many windows would add up to
// a lead that it does not have, so there the players differ only in their threats.
constexpr RoleWeights weights_for(Shape shape) {
  auto [opener, closer] = fitted_weights;
  if (shape.k() > 5) {
    closer.tempo = opener.tempo = (opener.tempo + closer.tempo) / 2;
    closer.row = opener.row;
    closer.stack = opener.stack;
    closer.diagonal = opener.diagonal;
    closer.timely = opener.timely;
  }
  return {opener, closer};
}

}  // namespace connectk
