// A position for searching: two bitboards, cheap to copy, with no history and no checks. Nobody
// has won it yet; a search asks for winning_moves() before it plays. Game is the referee.
#pragma once

#include <cassert>

#include <connectk/game.hpp>
#include <connectk/geometry.hpp>

namespace connectk {

template <class G>
class Position {
 public:
  using Board = typename G::Board;

  // The empty board.
  constexpr explicit Position(const G& geometry) : geometry_(&geometry) {}

  // The game must have the geometry's shape, and no winner.
  Position(const G& geometry, const Game& game) : geometry_(&geometry), ply_(game.ply()) {
    assert(game.shape() == geometry.shape());
    for (int column = 0; column < geometry.width(); ++column) {
      for (int row = 0; row < game.height_of(Column(column)); ++row) {
        const Board disc = Board::single(geometry.bit_of({column, row}));
        occupied_ |= disc;
        if (game.at({column, row}) == game.to_move()) own_ |= disc;
      }
    }
  }

  // The geometry must outlive the position and its copies.
  explicit Position(const G&&) = delete;
  Position(const G&&, const Game&) = delete;

  constexpr const G& geometry() const { return *geometry_; }
  constexpr int ply() const { return ply_; }
  constexpr bool full() const { return ply_ == geometry_->cells(); }

  // "Own" discs are those of the side to move.
  constexpr Board own() const { return own_; }
  constexpr Board theirs() const { return own_ ^ occupied_; }
  constexpr Board occupied() const { return occupied_; }
  constexpr Board empty() const { return geometry_->all_cells() ^ occupied_; }

  // Each column's lowest empty cell: adding its bottom bit carries through its discs into that.
  constexpr Board playable() const {
    return (occupied_ + geometry_->bottom_row()) & geometry_->all_cells();
  }

  // Where a disc would land; no cell if the column is full.
  constexpr Board landing(Column column) const { return playable() & geometry_->cells_in(column); }

  // A threat is an empty cell that would complete a line, playable yet or not.
  constexpr Board threats_of(Board discs) const { return geometry_->completing(discs) & empty(); }
  constexpr Board own_threats() const { return threats_of(own_); }
  constexpr Board their_threats() const { return threats_of(theirs()); }
  constexpr Board winning_moves() const { return own_threats() & playable(); }

  // The moves after which the opponent cannot win at once: a playable threat must be blocked, two
  // cannot be, and the cell under a threat must be left alone.
  constexpr Board safe_moves() const { return safe_moves(their_threats()); }

  // The same, for a search that has kept the result of their_threats().
  constexpr Board safe_moves(Board threats) const {
    const Board forced = playable() & threats;
    if (forced.several()) return Board();
    return (forced.any() ? forced : playable()) & ~(threats >> 1);
  }

  // `move` is one playable cell, or a column that is not full.
  constexpr void play(Board move) {
    assert(move.count() == 1 && playable().contains(move));
    own_ ^= occupied_;
    occupied_ |= move;
    ++ply_;
  }
  constexpr void play(Column column) { play(landing(column)); }

  constexpr Position mirrored() const {
    Position image = *this;
    image.own_ = geometry_->mirror(own_);
    image.occupied_ = geometry_->mirror(occupied_);
    return image;
  }

  // Identifies the position exactly, and is never zero: the own discs, under a marker on top of
  // each column.
  constexpr Board key() const { return own_ + occupied_ + geometry_->bottom_row(); }

 private:
  const G* geometry_;
  Board own_;
  Board occupied_;
  int ply_ = 0;
};

}  // namespace connectk
