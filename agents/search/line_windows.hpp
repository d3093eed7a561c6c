// Weighs a position by its lines. A line that holds discs of only one player is a window still open
// to that player, and is worth more the fewer discs it lacks. The sum follows each move through the
// table of lines, so its cost does not grow with the board.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <connectk/game.hpp>

namespace connectk {

class LineWindows {
 public:
  // The table's storage must outlive this.
  LineWindows(Shape shape, LineTable lines);

  void set_to(const Game& game);

  // The player's windows less the opponent's.
  int lead_of(Player player) const { return player == Player::first ? balance_ : -balance_; }

  // What the player's lead would grow by, with a disc in this empty cell.
  int gain(Cell cell, Player player) const {
    int change = 0;
    for (const LineId line : lines_.through(cell)) {
      change += worth_[contents_[line] + disc_of(player)] - worth_[contents_[line]];
    }
    return player == Player::first ? change : -change;
  }

  void place(Cell cell, Player player) { add(cell, disc_of(player)); }
  void lift(Cell cell, Player player) { add(cell, -disc_of(player)); }

 private:
  // A line's contents are a number of two digits: the second player's discs, then the first's.
  static constexpr int base = Shape::max_side + 1;
  static constexpr int disc_of(Player player) { return player == Player::first ? 1 : base; }

  void add(Cell cell, int disc) {
    for (const LineId line : lines_.through(cell)) {
      const int before = contents_[line];
      contents_[line] = static_cast<std::uint16_t>(before + disc);
      balance_ += worth_[before + disc] - worth_[before];
    }
  }

  LineTable lines_;
  std::array<std::int16_t, std::size_t{base} * base> worth_{};  // By contents, to the first player.
  std::vector<std::uint16_t> contents_;
  int balance_ = 0;
};

}  // namespace connectk
