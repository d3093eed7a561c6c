// The searchers' board, on which a move costs the same whatever the board's size. Each row, column
// and diagonal is a lane with a bitboard of its own. A disc changes only the four lanes that cross
// in its cell, so only they are scanned for new threats, all four at once.
//
//    . . \ . | . /
//    . . . \ | / .      A cell's bit is its row in a vertical lane, and its column in the others.
//    - - - - x - -
//    . . . / | \ .
//
// A threat is an empty cell that would complete a line. As with Position, nobody has won yet.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include <connectk/bits.hpp>
#include <connectk/game.hpp>

namespace connectk {

using ColumnSet = Bits<1>;

// Calls visit(cell, player), from the bottom of each column up.
template <class Visit>
void for_each_disc(const Game& game, Visit visit) {
  for (int column = 0; column < game.shape().width(); ++column) {
    for (int row = 0; row < game.shape().height(); ++row) {
      if (const auto disc = game.at({column, row})) visit(Cell{column, row}, *disc);
    }
  }
}

class LaneBoard {
 public:
  // Some of a column's empty cells. The lowest bit is the one where a disc would land.
  using Levels = std::uint32_t;

  // One player's.
  struct Threats {
    std::array<Levels, Shape::max_side> levels{};
    ColumnSet playable;
    ColumnSet one_up;
    ColumnSet ever;  // The columns that have had any.

    void set(int column, Levels cells) {
      const ColumnSet bit = ColumnSet::single(column);
      levels[column] = cells;
      playable = (playable & ~bit) | ColumnSet(std::uint64_t{cells & 1} << column);
      one_up = (one_up & ~bit) | ColumnSet(std::uint64_t{cells >> 1 & 1} << column);
    }
  };
  using AllThreats = std::array<Threats, 2>;

  explicit LaneBoard(const Game& game);

  Shape shape() const { return shape_; }
  int ply() const { return ply_; }
  Player to_move() const { return player_at(ply_); }
  bool full() const { return open_.none(); }
  Cell landing(Column column) const { return {column.index(), heights_[column.index()]}; }
  ColumnSet legal_moves() const { return open_; }

  const AllThreats& threats() const { return threats_; }
  const Threats& threats_of(Player player) const { return threats_[index_of(player)]; }
  const Threats& own_threats() const { return threats_of(to_move()); }
  const Threats& their_threats() const { return threats_of(opponent(to_move())); }

  // The moves after which the opponent cannot win at once.
  ColumnSet safe_moves() const {
    const ColumnSet forced = their_threats().playable;
    if (forced.several()) return {};
    return (forced.any() ? forced : open_) & ~their_threats().one_up;
  }

  void play(Column column) { drop(column, to_move()); }

  // Takes back the last move, given the threats() from before it.
  void undo(Column column, const AllThreats& before) {
    --ply_;
    --heights_[column.index()];
    open_ |= ColumnSet::single(column.index());
    flip(landing(column), to_move());
    threats_ = before;
  }

 private:
  using Lane = std::uint32_t;
  using Crossing [[gnu::vector_size(sizeof(Lane) * directions.size())]] = Lane;

  static constexpr int side = Shape::max_side;
  using Lanes = std::array<Lane, std::size_t{6} * side>;

  // Both are in the order of `directions`. The diagonals of each kind take twice `side` lanes.
  static constexpr std::array<int, 4> lanes_through(Cell cell) {
    return {cell.row, side + cell.column, 3 * side + cell.column - cell.row,
            4 * side + cell.column + cell.row};
  }
  static constexpr std::array<int, 4> bits_of(Cell cell) {
    return {cell.column, cell.row, cell.column, cell.column};
  }

  static Crossing crossing_at(Cell cell, const Lanes& lanes) {
    const auto [a, b, c, d] = lanes_through(cell);
    return Crossing{lanes[a], lanes[b], lanes[c], lanes[d]};
  }

  static void flip(Cell cell, Lanes& lanes) {
    for (int i = 0; i < 4; ++i) lanes[lanes_through(cell)[i]] ^= Lane{1} << bits_of(cell)[i];
  }
  void flip(Cell cell, Player player) {
    flip(cell, discs_[index_of(player)]);
    flip(cell, empty_);
  }

  void drop(Column column, Player player) {
    const Cell cell = landing(column);
    ++ply_;
    if (++heights_[cell.column] == shape_.height()) open_ ^= ColumnSet::single(cell.column);
    for (Threats& threats : threats_) threats.set(cell.column, threats.levels[cell.column] >> 1);
    flip(cell, player);

    const Crossing holes =
        nearly_complete(crossing_at(cell, discs_[index_of(player)])) & crossing_at(cell, empty_);
    if (std::bit_cast<Bits<2>>(holes).any()) add_threats(cell, holes, player);
  }

  // The cells of the windows of k that lack at most one disc.
  Crossing nearly_complete(Crossing discs) const {
    Crossing no_hole = discs;
    Crossing one_hole = ~Crossing{};
    for (int n = 1; n < k_; ++n) {
      discs >>= 1;
      one_hole = (one_hole & discs) | no_hole;
      no_hole &= discs;
    }
    Crossing windows = one_hole;
    for (int n = 1; n < k_; ++n) windows = windows << 1 | one_hole;
    return windows;
  }

  void add_threats(Cell cell, Crossing holes, Player player);

  Shape shape_;
  int k_;  // Cut short where it is too long for any lane to hold a threat.
  int ply_ = 0;
  ColumnSet open_;
  std::array<int, side> heights_{};
  AllThreats threats_{};
  std::array<Lanes, 2> discs_{};
  Lanes empty_{};
};

}  // namespace connectk
