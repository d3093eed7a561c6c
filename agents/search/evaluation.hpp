// What both searchers guess of a position and its moves, from its windows and its threats. The
// windows must be told of every disc that is played on the board or taken back.
#pragma once

#include <optional>

#include "agents/column_list.hpp"
#include "agents/search/lane_board.hpp"
#include "agents/search/line_windows.hpp"
#include "agents/search/move_order.hpp"
#include "agents/search/parity.hpp"
#include "agents/search/weights.hpp"

namespace connectk {

class Evaluation {
 public:
  explicit Evaluation(Shape shape) : Evaluation(shape, weights_for(shape)) {}
  Evaluation(Shape shape, const RoleWeights& weights);

  LineWindows& windows() { return windows_; }

  // For the side to move. Rounding aside, it is linear in the weights.
  int lead(const LaneBoard& board) const;

  MoveOrder ordered(const LaneBoard& board, ColumnSet moves,
                    std::optional<Column> first = std::nullopt) const;

 private:
  int closers_lead_in_threats(const LaneBoard& board) const;

  RoleWeights weights_;
  Parity parity_;
  LineWindows windows_;
  ColumnList from_the_centre_;
};

}  // namespace connectk
