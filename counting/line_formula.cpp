#include "counting/line_formula.hpp"

#include <fmt/core.h>

#include "util/text.hpp"

namespace connectk::counting {
namespace {

std::int64_t side_coefficient(int k) { return 3 * std::int64_t{k - 1}; }
std::int64_t constant_term(int k) { return 2 * std::int64_t{k - 1} * (k - 1); }

// The polynomial's terms. Each is below 2^62, and so is every partial sum of them.
struct Terms {
  explicit Terms(CountedBoard board)
      : area(4 * std::int64_t{board.width} * board.height),
        across(side_coefficient(board.k) * board.width),
        up(side_coefficient(board.k) * board.height),
        constant(constant_term(board.k)) {}

  std::int64_t area;
  std::int64_t across;
  std::int64_t up;
  std::int64_t constant;
};

std::string factor_for(int side, int step, int k) {
  if (step == 0) return std::to_string(side);
  return fmt::format("{}{} - {})", side < k - 1 ? "max(0, " : "(", side, k - 1);
}

}  // namespace

std::string product_for(CountedBoard board, Direction direction) {
  const Cell step = step_of(direction);
  return factor_for(board.width, step.column, board.k) + " * " +
         factor_for(board.height, step.row, board.k);
}

std::string polynomial_for(int k) {
  return fmt::format("4wh - {0}w - {0}h + {1}", side_coefficient(k), constant_term(k));
}

bool polynomial_holds(CountedBoard board) {
  return board.width >= board.k - 1 && board.height >= board.k - 1;
}

std::int64_t polynomial_value(CountedBoard board) {
  const Terms terms(board);
  return terms.area - terms.across - terms.up + terms.constant;
}

std::vector<std::string> polynomial_steps(CountedBoard board) {
  const Terms terms(board);
  return {polynomial_for(board.k),
          fmt::format("4*{0}*{1} - {2}*{0} - {2}*{1} + {3}", board.width, board.height,
                      side_coefficient(board.k), terms.constant),
          fmt::format("{} - {} - {} + {}", terms.area, terms.across, terms.up, terms.constant),
          std::to_string(polynomial_value(board))};
}

std::string why_polynomial_fails(CountedBoard board) {
  const auto [width, height, k] = board;
  const std::int64_t count = count_lines(width, height, k);
  const std::int64_t value = polynomial_value(board);
  std::string text = value == count ? "The polynomial is right here only by coincidence."
                                    : fmt::format("The true count is {}, not {}.",
                                                  with_commas(count), with_commas(value));
  text += fmt::format("\nThe polynomial holds when each side is at least k - 1 = {}.", k - 1);
  const auto blame = [&](std::string_view name, int side) {
    if (side >= board.k - 1) return;
    text += fmt::format(
        "\nThe {} is shorter, so it counts {} - {} = {} places for a line to start along that "
        "side, where there are simply none.",
        name, side, board.k - 1, side - board.k + 1);
  };
  blame("width", width);
  blame("height", height);
  return text;
}

}  // namespace connectk::counting
