#include "analysis/puzzle_prover.hpp"

#include "agents/column_list.hpp"
#include "analysis/puzzle.hpp"
#include "solver/bounds.hpp"

namespace connectk::analysis {

std::optional<bool> Prover::reaches(const Game& game, Score least) const {
  const Bounds bounds = solver::bounds_without_search(game);
  if (bounds.lower >= least) return true;
  if (bounds.upper < least) return false;
  return search_(game, least);
}

std::optional<bool> Prover::move_reaches(Game game, Column column, Score least) const {
  game.play(column);
  const std::optional<bool> refuted = reaches(game, Score(1 - least.value()));
  return refuted ? std::optional(!*refuted) : std::nullopt;
}

std::optional<int> Prover::quickest_win(const Game& game, int most) const {
  for (int moves = 1; moves <= most; ++moves) {
    const Score least = Goal{Goal::Kind::win, moves}.least(game);
    const std::optional<bool> wins = reaches(game, least);
    if (wins == true) return moves;
    if (!wins || least == Score(1)) break;
  }
  return std::nullopt;
}

std::optional<Column> Prover::move_reaching(const Game& game, Score least) const {
  const auto urgency = [&](Column column) {
    if (game.would_win(column, game.to_move())) return 2;
    return game.would_win(column, opponent(game.to_move())) ? 1 : 0;
  };
  const ColumnList legal(game.shape(), [&](Column column) { return game.can_play(column); });
  for (const int wanted : {2, 1, 0}) {
    for (const Column column : legal) {
      if (urgency(column) == wanted && move_reaches(game, column, least) == true) return column;
    }
  }
  return std::nullopt;
}

std::vector<Column> Prover::line_scoring(Game game, Score score) const {
  std::vector<Column> line;
  for (; const std::optional<Column> best = move_reaching(game, score); score = -score) {
    game.play(*best);
    line.push_back(*best);
  }
  return line;
}

}  // namespace connectk::analysis
