#include "solver/bounds.hpp"

namespace connectk::solver {

Solution both(const Solution& earlier, Solution later) {
  later.bounds = both(later.bounds, earlier.bounds);
  for (std::size_t n = 0; n < std::min(later.columns.size(), earlier.columns.size()); ++n) {
    std::optional<Bounds>& column = later.columns[n];
    if (column) column = both(*column, earlier.columns[n].value_or(*column));
  }
  later.nodes += earlier.nodes;
  later.time += earlier.time;
  return later;
}

Bounds bounds_without_search(const Game& game) {
  if (game.over()) return {final_score(game), final_score(game)};
  const auto win_in = [&](int plies) {
    return std::max(Score(0), Score::win_on_move(game.ply() + plies, game.shape()));
  };
  for (int index = 0; index < game.shape().width(); ++index) {
    const Column column(index);
    if (game.can_play(column) && game.would_win(column, game.to_move())) {
      return {win_in(1), win_in(1)};
    }
  }
  return {-win_in(2), win_in(3)};
}

Bounds bounds_from_children(Game game,
                            const std::function<std::optional<Score>(const Game&)>& find) {
  const Score least = bounds_without_search(game).lower;
  Bounds best{least, least};
  for (const Column column : game.legal_moves()) {
    game.play(column);
    const std::optional<Score> score = find(game);
    best = better_of(best, -(score ? Bounds{*score, *score} : bounds_without_search(game)));
    game.undo();
  }
  return best;
}

}  // namespace connectk::solver
