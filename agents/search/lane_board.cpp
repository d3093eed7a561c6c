#include "agents/search/lane_board.hpp"

#include <algorithm>

namespace connectk {

LaneBoard::LaneBoard(const Game& game)
    : shape_(game.shape()),
      k_(std::min(shape_.k(), side + 2)),
      open_(ColumnSet::single(shape_.width()) - ColumnSet(1)) {
  for (int column = 0; column < shape_.width(); ++column) {
    for (int row = 0; row < shape_.height(); ++row) flip({column, row}, empty_);
  }
  for_each_disc(game, [&](Cell cell, Player player) { drop(Column(cell.column), player); });
}

void LaneBoard::add_threats(Cell cell, Crossing holes, Player player) {
  Threats& threats = threats_[index_of(player)];
  constexpr int lane_bits = 32;
  Bits<2> end_to_end;
  end_to_end.word(0) = holes[0] | std::uint64_t{holes[1]} << lane_bits;
  end_to_end.word(1) = holes[2] | std::uint64_t{holes[3]} << lane_bits;
  end_to_end.for_each([&](int bit) {
    const int lane = bit / lane_bits;
    const auto [column, row] =
        Line{cell, directions[lane]}.cell(bit % lane_bits - bits_of(cell)[lane]);
    threats.set(column, threats.levels[column] | Levels{1} << (row - heights_[column]));
    threats.ever |= ColumnSet::single(column);
  });
}

}  // namespace connectk
