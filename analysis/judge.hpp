// Judges the moves of a game against perfect play. Everything here is proven: what the time did not
// allow is left as wide bounds or as nothing. Work goes from the last move backwards, since late
// positions are cheap and fill the tables for the earlier ones.
#pragma once

#include <optional>
#include <vector>

#include <connectk/game.hpp>
#include <connectk/solver.hpp>

#include "solver/bounds.hpp"

namespace connectk::analysis {

// Of one move. Both bounds are for the player who made it.
struct Verdict {
  Bounds before;
  Bounds after;
  // If it changed the result: a move that keeps the outcome of `before.lower`, and a best one if
  // time allowed.
  std::optional<Column> better;

  // While the outcomes are open, neither of these need hold.
  bool changed_result() const { return after.upper.outcome() < before.lower.outcome(); }
  bool kept_result() const { return after.lower.outcome() >= before.upper.outcome(); }

  // Likewise while the scores are open.
  bool lowered_score() const { return after.upper < before.lower; }
  bool kept_score() const { return after.lower >= before.upper; }
};

// Of a game's last moves, or of all of them.
struct Judgement {
  // Nothing is known yet of so many moves.
  static Judgement blank(Shape shape, std::size_t moves);

  std::vector<Bounds> positions;  // For the side to move: before the moves, then after each.
  std::vector<Verdict> moves;

  // Whether more time could add nothing.
  bool complete() const;
};

// The time limit is for the whole game, which need not be over. All outcomes come first, and then,
// unless `options.weak`, the scores.
Judgement judge(Solver& solver, const Game& game, const SolveOptions& options = {});

// The same for the moves that `known` is of, going on from what it has proven.
Judgement judge_further(Solver& solver, const Game& game, Judgement known,
                        const SolveOptions& options = {});

// Best play by both sides, to the end of the game or as far as it is proven within the time limit.
std::vector<Column> best_line(Solver& solver, Game game, const SolveOptions& options = {});

}  // namespace connectk::analysis
