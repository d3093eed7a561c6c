// Why a move was a mistake: the simplest reason that is proven. In each function `game` stands
// before the move, and `mistake` has its player and what was played.
#pragma once

#include <connectk/agent.hpp>
#include <connectk/game.hpp>
#include <connectk/solver.hpp>

#include "analysis/review.hpp"

namespace connectk::analysis {

// Sets one of the first four reasons, which take no time to see, or else leaves a forced line.
Mistake with_plain_reason(Mistake mistake, Game game);

// Looks for a plan that the move allowed or missed, and harder if the move is the deciding one. The
// mistake must have its values and a better move, which gives way to another winning one if a
// missed plan begins with that.
Mistake with_plan(Mistake mistake, const Game& game, bool deciding, Solver& solver,
                  const MoveLimits& limits);

// Where no plan is proven, how best play ends may still tell. The mistake must have its lines.
Mistake with_ending(Mistake mistake, Game game);

}  // namespace connectk::analysis
