#include "cli/options/shape_list.hpp"

#include <fmt/core.h>

#include "util/text.hpp"

namespace connectk::cli {

std::vector<Shape> shapes_of(const Arguments& arguments) {
  constexpr std::int64_t most_boards = 10'000;
  const auto [widths, heights] =
      arguments.parsed("board", parse_playable_range).value_or(arguments.board_range());
  const Range ks = arguments.k_range();
  if (const std::int64_t count = widths.size() * heights.size() * ks.size(); count > most_boards) {
    throw Error(fmt::format("the ranges hold {} boards, and at most {} can be taken in one run",
                            with_commas(count), with_commas(most_boards)));
  }
  std::vector<Shape> shapes;
  for (int k = ks.first; k <= ks.last; ++k) {
    for (int width = widths.first; width <= widths.last; ++width) {
      for (int height = heights.first; height <= heights.last; ++height) {
        shapes.emplace_back(width, height, k);
      }
    }
  }
  return shapes;
}

bool has_ranges(const Arguments& arguments) {
  return contains(arguments.text("board").value_or("") + arguments.text("k").value_or(""), "..");
}

}  // namespace connectk::cli
