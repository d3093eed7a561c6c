// What both searchers settle before they search. Afterwards they play only safe moves, so in every
// position that they meet, the side to move cannot win at once.
#pragma once

#include <optional>

#include <connectk/agent.hpp>

#include "agents/column_list.hpp"
#include "agents/search/lane_board.hpp"

namespace connectk {

inline ColumnList list_of(ColumnSet moves, Shape shape) {
  return {shape, [&](Column column) { return moves.test(column.index()); }};
}

// A win in one, or, when every move loses at once, a last stand that at least blocks one line.
inline std::optional<Choice> choice_without_search(const LaneBoard& board) {
  const Shape shape = board.shape();
  if (const ColumnSet wins = board.own_threats().playable; wins.any()) {
    return Choice{.column = list_of(wins, shape)[0],
                  .proven = Score::win_on_move(board.ply() + 1, shape),
                  .depth = 1};
  }
  if (board.safe_moves().any()) return std::nullopt;
  const ColumnSet blocks = board.their_threats().playable;
  return Choice{.column = list_of(blocks.any() ? blocks : board.legal_moves(), shape)[0],
                .proven = -Score::win_on_move(board.ply() + 2, shape),
                .depth = 2};
}

}  // namespace connectk
