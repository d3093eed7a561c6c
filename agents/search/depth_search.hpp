// Principal variation search over safe moves, for one move of a game. A forced move costs no depth.
// No move is ever left out, so a win or loss that it finds is real; and it knows how far it has
// seen in every line, which is what lets it tell a proven score from an estimate.
#pragma once

#include <cstdint>
#include <optional>

#include <connectk/score.hpp>

#include "agents/search/budget.hpp"
#include "agents/search/evaluation.hpp"
#include "agents/search/lane_board.hpp"
#include "agents/search/value.hpp"
#include "agents/search/value_table.hpp"

namespace connectk {

class DepthSearch {
 public:
  struct Best {
    Column column;
    int value = -value::infinite;
  };

  // If `selective`, unpromising moves are searched less deeply. A table must serve only one kind.
  DepthSearch(const Game& game, Evaluation& evaluation, ValueTable& table, bool selective);

  const LaneBoard& board() const { return board_; }
  std::uint64_t nodes() const { return nodes_; }

  // Searches some of the safe moves, beginning with `first`. If the budget runs out, the value
  // means nothing, but the column is `first` or one that has beaten it.
  Best best_of(ColumnSet moves, Column first, int depth, const Budget& budget);
  bool stopped() const { return stopped_; }

  // The exact score of the best of those moves, if that search has proven it.
  std::optional<Score> proven_by(int found, int depth) const;

 private:
  int search(int depth, int alpha, int beta);
  Best search_moves(ColumnSet moves, std::optional<Column> first, int depth, int alpha, int beta);
  int search_later_move(int tried, int depth, int alpha, int beta);
  void play(Column column);
  void undo(Column column, const LaneBoard::AllThreats& before);
  bool count_node();

  LaneBoard board_;
  PositionKey key_;
  Evaluation& evaluation_;
  ValueTable& table_;
  int most_reduction_;
  Budget budget_;
  std::uint64_t nodes_ = 0;
  std::uint64_t last_node_ = 0;  // That the budget allows.
  bool stopped_ = false;
};

}  // namespace connectk
