// What a proof may depend on. A player *has* a fact for each of their discs, and one for each line
// that their discs block. A proof *needs* some of its prover's facts, and then holds in every
// unfinished position with the same column heights in which the prover has those. A neutral cell
// (freeze.hpp) blocks its lines for both players, and is nobody's disc.
//
// A set of facts keeps its low bits clear, for the tables to put a bound in.
#pragma once

#include <vector>

#include <connectk/bits.hpp>
#include <connectk/lines.hpp>

namespace connectk::solver {

// Enough for the largest board with k = 2.
inline constexpr int max_fact_words = 36;

template <int Words>
struct FactLayout {
  static constexpr int bound_bits = Words <= 8 ? 8 : 9;
  static constexpr int max_bound = (1 << (bound_bits - 1)) - 1;

  static constexpr bool holds(Shape shape) {
    return count_lines(shape.width(), shape.height(), shape.k()) + shape.cells() <=
               Bits<Words>::size - bound_bits &&
           shape.cells() / 2 < max_bound;
  }

  static constexpr int bit_of(int fact) { return bound_bits + fact; }
};

static_assert(FactLayout<max_fact_words>::holds({26, 18, 2}) &&
              FactLayout<max_fact_words>::holds({22, 22, 2}));

// One shape's facts, looked up by a cell's bit in the geometry. A spare bit has none.
template <class G, int Words>
class FactTable {
 public:
  using Board = typename G::Board;
  using Facts = Bits<Words>;

  struct CellFacts {
    Facts gained;      // By a disc here: the disc, and the lines through it.
    Facts through;     // The lines through this cell.
    Facts odd_above;   // The lines through the cells 1, 3, 5... above it.
    Facts even_above;  // The lines through the cells 2, 4, 6... above it.

    Facts above() const { return odd_above | even_above; }
  };

  struct LineFacts {
    Board cells;
    Facts discs;  // A disc on each of the cells.
    Direction direction;
  };

  explicit FactTable(const G& geometry)
      : cells_(geometry.width() * geometry.stride()), lines_(Facts::size), image_(Facts::size) {
    const Shape shape = geometry.shape();
    const LineTable table = geometry.lines();
    const auto disc_bit = [&](Cell cell) {
      return FactLayout<Words>::bit_of(table.size() + shape.index_of(cell));
    };

    for (int id = 0; id < table.size(); ++id) {
      const int bit = FactLayout<Words>::bit_of(id);
      all_lines_ |= Facts::single(bit);
      if (table[id].direction == Direction::vertical) vertical_lines_ |= Facts::single(bit);
      lines_[bit].direction = table[id].direction;
      for (int n = 0; n < shape.k(); ++n) {
        const Cell cell = table[id].cell(n);
        cells_[geometry.bit_of(cell)].through |= Facts::single(bit);
        lines_[bit].cells |= Board::single(geometry.bit_of(cell));
        lines_[bit].discs |= Facts::single(disc_bit(cell));
      }
    }
    for (int column = 0; column < shape.width(); ++column) {
      for (int row = shape.height() - 1; row >= 0; --row) {
        const int bit = geometry.bit_of({column, row});
        CellFacts& cell = cells_[bit];
        cell.gained = cell.through | Facts::single(disc_bit({column, row}));
        all_ |= cell.gained;
        cell.odd_above = cells_[bit + 1].through | cells_[bit + 1].even_above;
        cell.even_above = cells_[bit + 1].odd_above;
        image_[disc_bit({column, row})] = disc_bit({shape.width() - 1 - column, row});
      }
    }
    all_lines_.for_each([&](int line) {
      Facts image = all_lines_;
      geometry.mirror(lines_[line].cells).for_each([&](int bit) { image &= cells_[bit].through; });
      image_[line] = image.lowest();
    });
  }

  const CellFacts& cell(int bit) const { return cells_[bit]; }
  const LineFacts& line(int bit) const { return lines_[bit]; }
  const Facts& all_lines() const { return all_lines_; }
  const Facts& vertical_lines() const { return vertical_lines_; }
  const Facts& all() const { return all_; }

  Facts of_discs(Board discs) const {
    Facts facts;
    discs.for_each([&](int bit) { facts |= cells_[bit].gained; });
    return facts;
  }

  // The lines that one move could complete, whoever's the discs are: one cell of each is playable
  // and the others are filled. `surface` has each column's lowest free bit.
  Facts ripe_lines(Board surface) const {
    Facts playable;
    Facts unripe;
    surface.for_each([&](int bit) {
      unripe |= cells_[bit].above() | (playable & cells_[bit].through);
      playable |= cells_[bit].through;
    });
    return playable & ~unripe;
  }

  // The discs that make the empty cell `bit` a threat. Of several lines, it takes the one that adds
  // least to what is needed already.
  Facts behind_threat(int bit, Board discs, const Facts& has, const Facts& needed) const {
    const Board with_threat = discs | Board::single(bit);
    Facts best;
    int fewest = Facts::size;
    cells_[bit].through.for_each([&](int line) {
      if (!with_threat.contains(lines_[line].cells)) return;
      const Facts used = lines_[line].discs & has;
      if (const int added = (used & ~needed).count(); added < fewest) {
        fewest = added;
        best = used;
      }
    });
    return best;
  }

  Facts mirror(const Facts& facts) const {
    Facts image;
    facts.for_each([&](int bit) { image |= Facts::single(image_[bit]); });
    return image;
  }

 private:
  std::vector<CellFacts> cells_;
  std::vector<LineFacts> lines_;
  std::vector<int> image_;
  Facts all_lines_;
  Facts vertical_lines_;
  Facts all_;
};

// "The prover's score is at least `bound`, wherever the heights are these and it has `need`."
template <int Words>
struct Proof {
  int bound = 0;
  Bits<Words> need;
};

}  // namespace connectk::solver
