#include "agents/search/line_windows.hpp"

#include <algorithm>
#include <array>

#include "agents/search/lane_board.hpp"

namespace connectk {
namespace {

enum Slope : std::uint8_t { row, stack, diagonal };
constexpr std::array slopes{row, stack, diagonal};

Slope slope_of(Direction direction) {
  if (direction == Direction::horizontal) return row;
  return direction == Direction::vertical ? stack : diagonal;
}

struct Window {
  Slope slope;
  int holes;
  int timely_holes;

  int worth(const Weights& weights) const {
    const std::size_t lack = std::min<std::size_t>(holes, weights.row.size()) - 1;
    if (slope == stack) return weights.stack[lack];
    return (slope == row ? weights.row : weights.diagonal)[lack] +
           weights.timely[lack] * timely_holes / holes;
  }

  int threat_promise() const {
    if (holes > 1) return 0;
    if (slope == stack) return 40;
    return timely_holes > 0 ? 150 : 60;
  }
};

}  // namespace

LineWindows::LineWindows(Shape shape, const RoleWeights& weights)
    : empty_board_(shape),
      parity_(shape),
      base_(std::min(shape.k(), Shape::max_side) + 1),
      worths_(contents_of(slopes.size(), 0, 0, 0)) {
  const auto worth_of = [](Window window, const Weights& owners, int sign) {
    const int worth = window.worth(owners);
    return Worth{static_cast<std::int16_t>(sign * worth),
                 static_cast<std::int16_t>(sign * (worth + window.threat_promise()))};
  };
  for (const Slope slope : slopes) {
    for (int discs = 1; discs < base_ - 1; ++discs) {
      const int holes = base_ - 1 - discs;
      for (int closers = 0; closers <= holes; ++closers) {
        worths_[contents_of(slope, closers, discs, 0)] =
            worth_of({slope, holes, closers}, weights.closer, 1);
        worths_[contents_of(slope, closers, 0, discs)] =
            worth_of({slope, holes, holes - closers}, weights.opener, -1);
      }
    }
  }
  for (const Line& line : lines()) {
    int closers = 0;
    for (int n = 0; n < shape.k(); ++n) closers += parity_.is_closers(line.cell(n).row);
    const int contents = contents_of(slope_of(line.direction), closers, 0, 0);
    empty_.contents.push_back(static_cast<std::uint16_t>(contents));
  }
  set_to(empty_board_);
}

void LineWindows::set_to(const Game& game) {
  now_ = empty_;
  for_each_disc(game, [&](Cell cell, Player player) { place(cell, player); });
  start_ = now_;
}

}  // namespace connectk
