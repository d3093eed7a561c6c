// Who gets which cells when the board fills.
//
// Neither player wants to fill the cell under a threat, so its column tends to be filled last, and
// then the row alone says whose turn it is. The closer is the player who is due the board's last
// cell, and so the top row and every second one below it. The other rows fall to the opener. On 7x6
// the opener moves first and gets the odd rows. A cell on a player's own rows is timely.
#pragma once

#include <cstdint>

#include <connectk/shape.hpp>

namespace connectk {

class Parity {
 public:
  explicit Parity(Shape shape)
      : closer_(player_at(shape.cells() - 1)),
        closers_rows_(shape.height() % 2 == 0 ? 0xaaaa'aaaa : 0x5555'5555) {}

  Player closer() const { return closer_; }
  Player opener() const { return opponent(closer_); }

  // The closer's rows, with a bit for each from this one up.
  std::uint32_t closers_rows_from(int row) const { return closers_rows_ >> row; }
  int is_closers(int row) const { return static_cast<int>(closers_rows_from(row) & 1); }

 private:
  Player closer_;
  std::uint32_t closers_rows_;
};

}  // namespace connectk
