// A position with the exact score of every move: a row of a data set, and a position of a test
// suite.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include <connectk/game.hpp>
#include <connectk/score.hpp>

namespace connectk::analysis {

struct ScoredPosition {
  Game game;                                // Not over.
  std::vector<std::optional<int>> columns;  // For the player who drops there; nothing if full.

  Score score() const { return Score(std::ranges::max(columns).value_or(0)); }
  Score score_of(Column column) const { return Score(columns[column.index()].value_or(0)); }

  // Of a column that can be played.
  bool is_good(Column column) const { return score_of(column).outcome() == score().outcome(); }
  bool is_perfect(Column column) const { return score_of(column) == score(); }
};

}  // namespace connectk::analysis
