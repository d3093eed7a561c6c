#include "counting/line_count.hpp"

#include <algorithm>
#include <numeric>

#include "core/board_spec.hpp"

namespace connectk::counting {
namespace {

// The cells from `at` to the edge of a side, going by `step`. No edge stops a step of 0.
int room_ahead(int at, int side, int step) {
  if (step == 0) return max_counted_side;
  return step > 0 ? side - 1 - at : at;
}

// A line through a cell reaches at most k - 1 cells each way, and a run of n cells holds n - k + 1.
int lines_through(CountedBoard board, Cell cell, Direction direction) {
  const auto reach = [&](int sign) {
    const Cell step = step_of(direction);
    return std::min({board.k - 1, room_ahead(cell.column, board.width, sign * step.column),
                     room_ahead(cell.row, board.height, sign * step.row)});
  };
  const int run = reach(-1) + 1 + reach(1);
  return std::max(0, run - board.k + 1);
}

}  // namespace

std::string describe(CountedBoard board) {
  return connectk::describe(BoardSize{board.width, board.height}, board.k);
}

std::string_view name_of(Direction direction) {
  constexpr std::array names{"horizontal", "vertical", "diagonal", "antidiagonal"};
  return names[static_cast<int>(direction)];
}

LineCounts LineCounts::by_formula(CountedBoard board) {
  LineCounts lines;
  for (const Direction direction : directions) {
    lines.counts_[static_cast<int>(direction)] =
        count_lines(board.width, board.height, board.k, direction);
  }
  return lines;
}

LineCounts LineCounts::by_enumeration(CountedBoard board) {
  LineCounts lines;
  for_each_line(board.width, board.height, board.k,
                [&](Line line) { ++lines.counts_[static_cast<int>(line.direction)]; });
  return lines;
}

std::int64_t LineCounts::total() const { return std::reduce(counts_.begin(), counts_.end()); }

HeatMap::HeatMap(CountedBoard board) {
  for (int row = board.height - 1; row >= 0; --row) {
    std::vector<std::int64_t>& counts = rows.emplace_back(board.width);
    for (int column = 0; column < board.width; ++column) {
      for (const Direction direction : directions) {
        counts[column] += lines_through(board, {column, row}, direction);
      }
      peak = std::max(peak, counts[column]);
    }
  }
}

}  // namespace connectk::counting
