#include "play/session/shape_advice.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <connectk/shape.hpp>

#include "util/text.hpp"

namespace connectk::play {
namespace {

// Between a winner's k checkers the opponent drops k - 1, which need room outside the line.
int longest_line_to_be_had(int width, int height) {
  return width == 1 || height == 1 ? (width + 1) / 2 : std::max(width, height);
}

}  // namespace

std::optional<ShapeAdvice> advise_on_shape(int width, int height, int k) {
  using Field = ShapeAdvice::Field;
  if (width < 1 || width > Shape::max_side) {
    return {{Field::width, fmt::format("A board has 1 to {} columns.", Shape::max_side)}};
  }
  int rows = Shape::max_side;
  while (!Shape::playable(width, rows, Shape::min_k)) --rows;
  if (height < 1 || height > rows) {
    return {{Field::height,
             fmt::format("With {}, a board has 1 to {} rows.", counted(width, "column"), rows)}};
  }
  const int longest = longest_line_to_be_had(width, height);
  if (!Shape::playable(width, height, k)) {
    return {{Field::k, longest > Shape::min_k
                           ? fmt::format("Choose {} to {} in a row.", Shape::min_k, longest)
                           : fmt::format("Choose {} in a row.", Shape::min_k)}};
  }
  if (k <= longest) return std::nullopt;
  return {{Field::k,
           fmt::format("Nobody can get {} in a row on this board, so every game is a tie.", k),
           true}};
}

}  // namespace connectk::play
