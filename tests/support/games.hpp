// Shapes and seeded games for property tests.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include <connectk/game.hpp>

#include "tests/support/grid.hpp"
#include "util/random.hpp"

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

// The legal moves that do not win.
inline std::vector<Column> quiet_moves(const Game& game) {
  std::vector<Column> moves = game.legal_moves();
  std::erase_if(moves, [&](Column column) { return game.would_win(column, game.to_move()); });
  return moves;
}

inline bool can_win_at_once(const Game& game) { return quiet_moves(game) != game.legal_moves(); }

// Shunning wins for as long as possible fills the board, and so reaches its top and its last word.
inline Column random_move(const Game& game, bool shun_wins, Random& random) {
  const std::vector<Column> quiet = quiet_moves(game);
  return random.pick(shun_wins && !quiet.empty() ? quiet : game.legal_moves());
}

// A game of `plies` moves that is not over, if random play that shuns wins gets that far.
inline std::optional<Game> random_open_game(Shape shape, int plies, Random& random) {
  Game game(shape);
  while (game.ply() < plies) {
    const std::vector<Column> moves = quiet_moves(game);
    if (moves.empty()) return std::nullopt;
    game.play(random.pick(moves));
  }
  return game.over() ? std::nullopt : std::optional(game);
}

// Up to `count` open games with at most `most_empty` cells left. The default suits Grid::score().
inline std::vector<Game> random_endgames(Shape shape, int count, Random& random,
                                         int most_empty = 11) {
  std::vector<Game> games;
  for (int tries = 0; tries < 20 * count && std::ssize(games) < count; ++tries) {
    const int plies = std::max(0, shape.cells() - 1 - random.below(most_empty));
    if (auto game = random_open_game(shape, plies, random)) games.push_back(*game);
  }
  return games;
}

}  // namespace connectk::test
