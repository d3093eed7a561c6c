// The same position, as a board that was set up.
#pragma once

#include <connectk/game.hpp>

#include "agents/search/lane_board.hpp"

namespace connectk::test {

inline Game without_moves(const Game& game) {
  Discs discs(game.shape().cells());
  for_each_disc(game,
                [&](Cell cell, Player player) { discs[game.shape().index_of(cell)] = player; });
  return {game.shape(), discs};
}

}  // namespace connectk::test
