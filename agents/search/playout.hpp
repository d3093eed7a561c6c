// A random game in which neither side blunders in plain sight. Each plays only safe moves, and so
// takes every win and blocks every threat. Each also stays out from under its own threats for as
// long as it can, so that the game ends as a real one would, in zugzwang.
#pragma once

#include <connectk/score.hpp>

#include "agents/search/lane_board.hpp"
#include "util/random.hpp"

namespace connectk {

// Most columns are usually among the moves, so trying them at random beats counting the bits.
inline Column any_of(ColumnSet moves, int width, Random& random) {
  if (!moves.several()) return Column(moves.lowest());
  while (true) {
    const int column = random.below(width);
    if (moves.test(column)) return Column(column);
  }
}

// The outcome for the side to move, which cannot win at once.
inline Outcome play_out(LaneBoard& board, Random& random) {
  const Player player = board.to_move();
  while (!board.full()) {
    const ColumnSet safe = board.safe_moves();
    if (safe.none()) return board.to_move() == player ? Outcome::loss : Outcome::win;
    const ColumnSet thrifty = safe & ~board.own_threats().one_up;
    board.play(any_of(thrifty.any() ? thrifty : safe, board.shape().width(), random));
  }
  return Outcome::draw;
}

}  // namespace connectk
