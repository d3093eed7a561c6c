// Weighs threats by who will get their cells. Neither player wants to fill the cell under a threat,
// so its column tends to be filled last, and then the row alone says whose turn it is. On 7x6 that
// gives the odd rows to the first player and the even rows to the second.
#pragma once

#include <array>

#include <connectk/position.hpp>

namespace connectk {

template <class G>
class ThreatParity {
 public:
  using Board = typename G::Board;

  explicit ThreatParity(const G& geometry) {
    const int other_columns = geometry.cells() - geometry.height();
    geometry.all_cells().for_each([&](int bit) {
      const Player player = player_at(other_columns + geometry.cell_of(bit).row);
      falls_to_[index_of(player)] |= Board::single(bit);
    });
  }

  // For the side to move.
  int lead(const Position<G>& position, Board their_threats) const {
    const G& geometry = position.geometry();
    const Board own_threats = position.own_threats();
    if ((own_threats | their_threats).none()) return 0;

    // A threat right above one of the opponent's is never reached.
    const Board own = own_threats & ~(their_threats << 1);
    const Board theirs = their_threats & ~(own_threats << 1);
    const Player me = player_at(position.ply());
    const Board own_timely = own & falls_to_[index_of(me)];
    const Board their_timely = theirs & falls_to_[index_of(opponent(me))];
    const bool own_holds = (own_timely & ~above(geometry, their_timely)).any();
    const bool theirs_holds = (their_timely & ~above(geometry, own_timely)).any();

    int lead = worth(own, own_timely) - worth(theirs, their_timely);
    if (own_holds || theirs_holds) {
      // When both hold a column, the player who is due the last cell has to give way first.
      const bool mine = own_holds && (!theirs_holds || me != player_at(geometry.cells() - 1));
      lead += mine ? zugzwang_worth : -zugzwang_worth;
    }
    return lead;
  }

 private:
  static constexpr int threat_worth = 10;
  static constexpr int timely_worth = 20;
  static constexpr int stacked_worth = 80;  // Blocking the lower threat opens the upper one.
  static constexpr int zugzwang_worth = 80;

  static int worth(Board threats, Board timely) {
    if (threats.none()) return 0;
    return threats.count() * threat_worth + timely.count() * timely_worth +
           ((threats & threats >> 1).any() ? stacked_worth : 0);
  }

  // Subtracting a column's bottom bit flips every bit up to its lowest mark. The spare bit on top
  // stands in for a mark, to keep the borrow inside the column.
  static Board above(const G& geometry, Board cells) {
    const Board marks = cells | (geometry.all_cells() + geometry.bottom_row());
    return ~(marks ^ (marks - geometry.bottom_row()));
  }

  std::array<Board, 2> falls_to_;
};

}  // namespace connectk
