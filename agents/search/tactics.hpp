// What both searchers settle before they search. Afterwards they play only safe moves, so in every
// position that they meet, the side to move cannot win at once.
#pragma once

#include <optional>

#include <connectk/agent.hpp>
#include <connectk/position.hpp>

#include "agents/column_list.hpp"

namespace connectk {

template <class G>
ColumnList columns_of(const G& geometry, typename G::Board moves) {
  return ColumnList(geometry.shape(),
                    [&](Column column) { return (moves & geometry.cells_in(column)).any(); });
}

// A win in one, or, when every move loses at once, a last stand that at least blocks one line.
template <class G>
std::optional<Choice> choice_without_search(const Position<G>& position) {
  const G& geometry = position.geometry();
  if (const auto wins = position.winning_moves(); wins.any()) {
    return Choice{.column = columns_of(geometry, wins)[0],
                  .proven = Score::win_on_move(position.ply() + 1, geometry.shape()),
                  .depth = 1};
  }
  if (position.safe_moves().any()) return std::nullopt;
  const auto blocks = position.their_threats() & position.playable();
  return Choice{.column = columns_of(geometry, blocks.any() ? blocks : position.playable())[0],
                .proven = -Score::win_on_move(position.ply() + 2, geometry.shape()),
                .depth = 2};
}

}  // namespace connectk
