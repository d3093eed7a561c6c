// The questions that puzzles ask, all put to the solver as one: does the side to move score at
// least this much? Asked about a quick win, the solver looks only that far, so it can answer on
// boards that it could never solve. Each answer is nothing if the solver gave up.
#pragma once

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include <connectk/game.hpp>
#include <connectk/score.hpp>

namespace connectk::analysis {

class Prover {
 public:
  // It is asked only what cannot be told without a search.
  using Search = std::function<std::optional<bool>(const Game& game, Score least)>;

  explicit Prover(Search search) : search_(std::move(search)) {}

  std::optional<bool> reaches(const Game& game, Score least) const;
  std::optional<bool> move_reaches(Game game, Column column, Score least) const;

  // The moves in which the side to move wins, if they are proven to be no more than `most`.
  std::optional<int> quickest_win(const Game& game, int most) const;

  // The move that a person would think of first, of those that are proven to score this much.
  std::optional<Column> move_reaching(const Game& game, Score least) const;

  // Best play from a position with exactly this score, to the end or as far as it is proven.
  std::vector<Column> line_scoring(Game game, Score score) const;

 private:
  Search search_;
};

}  // namespace connectk::analysis
