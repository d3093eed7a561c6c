// A mistake's reason as marks on the board, for every front end.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/review.hpp"

namespace connectk::analysis {

struct Mark {
  enum class Kind : std::uint8_t {
    played,
    better,
    step,     // A move of the plan.
    target,   // An empty cell that the plan's lines need.
    under,    // Where the player who runs out of moves dare not play.
    claimed,  // A cell that a follow-up gets.
    paired,   // One of two that answer each other.
    filled,   // Where best play puts a checker on the way to an ending.
    part,     // A checker of the plan's lines.
  };

  Cell cell;
  Kind kind = Kind::part;
  std::optional<Player> side;  // Whose checker comes here.
  int step = 0;                // From 1, if the plan has several that come in order.
};

// For the board before the mistake. A cell has one mark at most, and all but a `part` are on empty
// cells. Where the plan needs the played cell or the better one, its own mark may stand there.
std::vector<Mark> marks_of(const Mistake& mistake);

// Whether the explanation counts rows, from 1 at the bottom, so that the board should number them.
bool speaks_of_rows(const Mistake& mistake);

constexpr std::string_view odd_or_even(Cell cell) { return cell.row % 2 == 0 ? "odd" : "even"; }

// As the enumerator is spelled.
std::string_view name_of(Mark::Kind kind);

// The first mark of each kind that needs explaining, and what it means.
std::vector<std::pair<Mark, std::string>> legend_of(const Mistake& mistake);

}  // namespace connectk::analysis
