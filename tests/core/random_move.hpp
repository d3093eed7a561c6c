// Random play for the core's property tests.
#pragma once

#include <vector>

#include <connectk/game.hpp>

#include "core/random.hpp"

namespace connectk::test {

// Shunning wins for as long as possible fills the board, and so reaches its top and its last word.
inline Column random_move(const Game& game, bool shun_wins, Random& random) {
  std::vector<Column> quiet = game.legal_moves();
  std::erase_if(quiet, [&](Column column) { return game.would_win(column, game.to_move()); });
  return random.pick(shun_wins && !quiet.empty() ? quiet : game.legal_moves());
}

}  // namespace connectk::test
