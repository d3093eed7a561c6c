// Splits one solve into sub-positions that can be solved apart, on any machines.
#pragma once

#include <vector>

#include <connectk/game.hpp>

#include "solver/journal/journal.hpp"

namespace connectk::solver {

// Further down there are too many positions to go through.
int most_plies_to_split(Shape shape);

// The positions `plies` moves below `game` to solve next, with neighbours side by side. As in
// alpha-beta, they would settle one question about the score if the first move that the search
// tries is always right. So it takes rounds: solve these, merge their journals, and ask again. When
// none is left, the journal has the score of `game`, or if `weak` its outcome.
std::vector<Game> open_positions(Journal& journal, const Game& game, int plies, bool weak);

}  // namespace connectk::solver
