// Weighs a position by its lines. A line that holds discs of only one player is a window still open
// to that player. The sum follows each move through the table of lines, so its cost does not grow
// with the board.
#pragma once

#include <cstdint>
#include <vector>

#include <connectk/game.hpp>

#include "agents/search/parity.hpp"
#include "agents/search/weights.hpp"

namespace connectk {

class LineWindows {
 public:
  LineWindows(Shape shape, const RoleWeights& weights);

  void set_to(const Game& game);

  // Goes back to that game, which is quicker than lifting many discs.
  void rewind() { now_ = start_; }

  // The closer's windows less the opener's.
  int closers_lead() const { return now_.closers_lead; }

  // How much a disc in this empty cell would do for the player's windows and against the others.
  int promise(Cell cell, Player player) const {
    const int disc = disc_of(cell, player);
    int change = 0;
    for (const LineId line : lines().through(cell)) {
      const int before = now_.contents[line];
      change += worths_[before + disc].promise - worths_[before].promise;
    }
    return player == parity_.closer() ? change : -change;
  }

  void place(Cell cell, Player player) { add(cell, disc_of(cell, player)); }
  void lift(Cell cell, Player player) { add(cell, -disc_of(cell, player)); }

 private:
  // To the closer. Threats are weighed apart from the windows, but a move's promise includes them.
  struct Worth {
    std::int16_t lead = 0;
    std::int16_t promise = 0;
  };

  struct Tally {
    std::vector<std::uint16_t> contents;  // By line.
    int closers_lead = 0;
  };

  // A line's contents are a number of four digits.
  int contents_of(int slope, int closers_holes, int closers_discs, int openers_discs) const {
    return ((slope * base_ + closers_holes) * base_ + closers_discs) * base_ + openers_discs;
  }
  int disc_of(Cell cell, Player player) const {
    const int closers = player == parity_.closer() ? 1 : 0;
    return contents_of(0, -parity_.is_closers(cell.row), closers, 1 - closers);
  }

  void add(Cell cell, int disc) {
    int change = 0;
    for (const LineId line : lines().through(cell)) {
      const int before = now_.contents[line];
      now_.contents[line] = static_cast<std::uint16_t>(before + disc);
      change += worths_[before + disc].lead - worths_[before].lead;
    }
    now_.closers_lead += change;
  }

  const LineTable& lines() const { return empty_board_.lines(); }

  Game empty_board_;
  Parity parity_;
  int base_;
  std::vector<Worth> worths_;  // By contents.
  Tally empty_;
  Tally start_;
  Tally now_;
};

}  // namespace connectk
