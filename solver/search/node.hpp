// A position as the search carries it: with both sides' threats and facts kept up to date.
#pragma once

#include <array>

#include <connectk/position.hpp>

#include "solver/search/direction_lanes.hpp"
#include "solver/search/facts.hpp"
#include "util/vector_unit.hpp"

namespace connectk::solver {

// All that the search is templated on: a geometry, the size of its sets of facts, and the
// instructions that it may use.
template <class G, int FactWords, VectorUnit Unit = VectorUnit::none>
class SearchTraits {
 public:
  using Geometry = typename GeometryFor<G, Unit>::Type;
  using Board = typename G::Board;
  using Facts = Bits<FactWords>;
  using Proof = solver::Proof<FactWords>;
  static constexpr VectorUnit unit = Unit;

  explicit SearchTraits(Shape shape) : geometry(shape), facts(geometry) {
    for (int column = 0; column < shape.width(); ++column) {
      for (int row = 0; row < shape.height(); ++row) {
        const int bit = geometry.bit_of({column, row});
        cells_[bit] = {column, row};
        if ((shape.height() - row) % 2 != 0) top_rows |= Board::single(bit);
        if (2 * column < shape.width()) left_half |= Board::single(bit);
      }
    }
  }

  // From a table, since the geometry would have to divide.
  int column_of(int bit) const { return cells_[bit].column; }
  int cells_above(int bit) const { return geometry.height() - 1 - cells_[bit].row; }

  // The winner's score, when move `n` of the game wins it. Past the last move that is 0 or less.
  int win_on_move(int n) const { return (geometry.cells() + 2 - n) >> 1; }

  Geometry geometry;
  FactTable<Geometry, FactWords> facts;
  Board top_rows;   // The top row, and every second one below it.
  Board left_half;  // With the middle column.

 private:
  std::array<Cell, Board::size> cells_{};
};

template <class S>
struct Node {
  using Board = typename S::Board;
  using Facts = typename S::Facts;

  static Node of(const S& traits, const Position<typename S::Geometry>& position) {
    return {position, position.own_threats(), position.their_threats(),
            traits.facts.of_discs(position.own()), traits.facts.of_discs(position.theirs())};
  }

  Node after(const S& traits, int bit) const {
    const Board move = Board::single(bit);
    auto next = position;
    next.play(move);
    return {next,
            their_threats & ~move,
            next.threats_of(next.theirs() & ~neutral),
            their_facts,
            own_facts | traits.facts.cell(bit).gained,
            neutral};
  }

  Node mirrored(const S& traits) const {
    const auto& geometry = traits.geometry;
    return {position.mirrored(),
            geometry.mirror(own_threats),
            geometry.mirror(their_threats),
            traits.facts.mirror(own_facts),
            traits.facts.mirror(their_facts),
            geometry.mirror(neutral)};
  }

  int ply() const { return position.ply(); }
  Player mover() const { return player_at(ply()); }
  Board own() const { return position.own() & ~neutral; }
  Board theirs() const { return position.theirs() & ~neutral; }
  Board safe_moves() const { return position.safe_moves(their_threats); }

  bool is_symmetric() const {
    return neutral.none() && position.geometry().mirror(position.key()) == position.key();
  }

  // Each column's lowest free bit, which is the spare one if it is full. It identifies the heights.
  Board surface() const { return position.occupied() + position.geometry().bottom_row(); }

  Position<typename S::Geometry> position;
  Board own_threats;
  Board their_threats;
  Facts own_facts;
  Facts their_facts;
  Board neutral{};  // Filled cells of frozen columns that are nobody's, whatever `position` says.
};

}  // namespace connectk::solver
