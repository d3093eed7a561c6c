// Counting without listing: a board is a position if two automata accept it, one that knows only of
// lines and one that knows only of turns. docs/counting-method.md has the proof.
#pragma once

#include <vector>

#include "counting/automata/budget.hpp"
#include "counting/position_count.hpp"

namespace connectk::counting {

// Both take memory and the stop from the budget, and throw as it does. Totals are of whole games.
Totals totals_by_automata(Shape shape, const CountOptions& options, Budget& budget);
std::vector<PlyCount> plies_by_automata(Shape shape, const CountOptions& options, Budget& budget);

}  // namespace connectk::counting
