// Scored positions as arrays with a row for each: a data set in Python, and in an .npz file.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <connectk/notation.hpp>

#include "analysis/scored_position.hpp"
#include "core/board_array.hpp"

namespace connectk::analysis {

// In place of the score of a full column. It is below every score, so that the highest is legal.
inline constexpr std::int16_t no_score = -1000;

struct DatasetArrays {
  void add(const ScoredPosition& position) {
    positions.push_back(format_position(position.game));
    boards.resize(boards.size() + board.size());
    board.write(position.game, position.game.to_move(), std::span(boards).last(board.size()));
    scores.push_back(static_cast<std::int16_t>(position.score().value()));
    for (const std::optional<int> score : position.columns) {
      columns.push_back(static_cast<std::int16_t>(score.value_or(no_score)));
    }
  }

  BoardArray board;
  std::vector<std::string> positions{};
  std::vector<std::int8_t> boards{};
  std::vector<std::int16_t> scores{};
  std::vector<std::int16_t> columns{};
};

}  // namespace connectk::analysis
