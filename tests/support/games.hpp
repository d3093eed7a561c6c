// Shapes and seeded games for property tests.
#pragma once

#include <optional>
#include <vector>

#include <connectk/game.hpp>

#include "core/random.hpp"
#include "tests/support/grid.hpp"

namespace connectk::test {

// The usual boards, the degenerate ones, and those on either side of each word boundary.
inline std::vector<Shape> awkward_shapes() {
  return {{7, 6, 4},   {6, 7, 4},   {5, 5, 4},   {4, 4, 3},    {7, 6, 5},           {1, 1, 2},
          {9, 1, 3},   {26, 1, 4},  {1, 9, 2},   {1, 26, 4},   {2, 26, 4},          {5, 4, 2},
          {3, 3, 4},   {4, 5, 27},  {3, 8, 4},   {9, 6, 4},    {8, 7, 4},           {8, 7, 5},
          {13, 4, 4},  {5, 12, 3},  {9, 7, 4},   {4, 26, 4},   {16, 7, 4},          {8, 15, 6},
          {13, 9, 4},  {16, 11, 5}, {16, 15, 7}, {20, 15, 5},  {24, 15, 4},         {16, 23, 9},
          {26, 16, 6}, {26, 18, 2}, {18, 26, 5}, {22, 22, 22}, {6, 6, Shape::max_k}};
}

inline Grid grid_of(const Game& game) {
  Grid grid(game.shape().width(), game.shape().height(), game.shape().k());
  for (const Column column : game.moves()) grid.drop(column.index());
  return grid;
}

// A game of `plies` moves that is not over, if random play that shuns wins gets that far.
inline std::optional<Game> random_open_game(Shape shape, int plies, Random& random) {
  Game game(shape);
  while (game.ply() < plies) {
    std::vector<Column> moves = game.legal_moves();
    std::erase_if(moves, [&](Column column) { return game.would_win(column, game.to_move()); });
    if (moves.empty()) return std::nullopt;
    game.play(random.pick(moves));
  }
  return game.over() ? std::nullopt : std::optional(game);
}

}  // namespace connectk::test
