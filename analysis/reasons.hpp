// Why a move was a mistake: the simplest reason that is proven. In both functions `game` stands
// before the move, and `mistake` has its player and what was played.
#pragma once

#include <connectk/agent.hpp>
#include <connectk/game.hpp>
#include <connectk/solver.hpp>

#include "analysis/review.hpp"

namespace connectk::analysis {

// Sets one of the first four reasons, which take no time to see, or else leaves a forced line.
Mistake with_plain_reason(Mistake mistake, Game game);

// Looks for a plan that the move allowed or missed. The mistake must have its values and a better
// move, which gives way to another winning one if a missed plan begins with that.
Mistake with_plan(Mistake mistake, const Game& game, Solver& solver, const MoveLimits& limits);

}  // namespace connectk::analysis
