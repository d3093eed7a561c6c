#include <connectk/shape.hpp>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "core/board_spec.hpp"

namespace connectk {

void Shape::refuse() const {
  if (k_ < min_k || k_ > max_k) {
    throw Error(fmt::format("k is {}, but must be from {} to {}", k_, min_k, max_k));
  }
  throw Error(
      fmt::format("a board of {} cannot be played: each side must be 1 to {}, and "
                  "width x (height + 1) at most {}",
                  describe(BoardSize{width_, height_}), max_side, max_bits));
}

std::string describe(Shape shape) {
  return describe(BoardSize{shape.width(), shape.height()}, shape.k());
}

}  // namespace connectk
