// How a board lies in bits. Each column takes height + 1 of them; the spare one on top is never a
// disc, so no shift carries a line from one column's top into the next one's bottom.
//
//    6 13 20 27 34 41 48   <- spare
//    5 12 19 26 33 40 47
//    4 11 18 25 32 39 46      up: 1
//    3 10 17 24 31 38 45      right: stride
//    2  9 16 23 30 37 44      diagonals: stride + 1 and stride - 1
//    1  8 15 22 29 36 43
//    0  7 14 21 28 35 42
//
// Any of W, H and K may be `dynamic`. What is fixed becomes a constant in the code that uses it.
// Cells and columns must be on the board, and a set of discs must have no spare bit.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>

#include <connectk/bits.hpp>
#include <connectk/lines.hpp>
#include <connectk/shape.hpp>

namespace connectk {

// The 64-bit words that a board needs; with a dynamic side, enough for any board.
constexpr int words_for(int width, int height) {
  if (width == dynamic || height == dynamic) return Shape::max_bits / 64;
  return (width * (height + 1) + 63) / 64;
}

namespace detail {

template <int Words, int Columns>
struct Masks {
  Bits<Words> all;
  Bits<Words> bottom;
  std::array<Bits<Words>, Columns> columns{};

  constexpr explicit Masks(Shape shape) {
    for (int column = 0; column < shape.width(); ++column) {
      const Bits<Words> base = Bits<Words>::single(column * (shape.height() + 1));
      columns[column] = (base << shape.height()) - base;
      bottom |= base;
      all |= columns[column];
    }
  }
};

template <int W, int H, int K, int Words>
inline constexpr Masks<Words, W> fixed_masks{Shape(W, H, K)};

// Unites what along(discs, step) finds in the four directions.
struct DirectionsInTurn {
  template <class Board, class Along>
  static constexpr Board unite(Board discs, int stride, Along along) {
    return along(discs, 1) | along(discs, stride) | along(discs, stride + 1) |
           along(discs, stride - 1);
  }
};

}  // namespace detail

template <int W, int H, int K, int Words = words_for(W, H),
          class Directions = detail::DirectionsInTurn>
class Geometry {
 public:
  using Board = Bits<Words>;

  // For arrays that hold something for each column.
  static constexpr int max_width = W == dynamic ? Shape::max_side : W;

  // Whether the shape agrees with what is fixed, and fits the words.
  static constexpr bool holds(Shape shape) {
    return (W == dynamic || W == shape.width()) && (H == dynamic || H == shape.height()) &&
           (K == dynamic || K == shape.k()) && words_for(shape.width(), shape.height()) <= Words;
  }

  constexpr Geometry()
    requires detail::is_fixed<W, H, K>
      : Geometry(Shape(W, H, K)) {}

  // The geometry must hold the shape.
  constexpr explicit Geometry(Shape shape) : shape_(shape), masks_(shape), lines_(shape) {
    assert(holds(shape));
  }

  constexpr int width() const { return W == dynamic ? shape_.width() : W; }
  constexpr int height() const { return H == dynamic ? shape_.height() : H; }
  constexpr int k() const { return K == dynamic ? shape_.k() : K; }
  constexpr int cells() const { return width() * height(); }
  constexpr int stride() const { return height() + 1; }
  constexpr Shape shape() const { return shape_; }
  constexpr LineTable lines() const { return lines_.table(); }

  constexpr int bit_of(Cell cell) const { return cell.column * stride() + cell.row; }
  constexpr Cell cell_of(int bit) const { return {bit / stride(), bit % stride()}; }

  constexpr Board all_cells() const { return masks().all; }
  constexpr Board bottom_row() const { return masks().bottom; }
  constexpr Board cells_in(Column column) const { return masks().columns[column.index()]; }

  // The cells that would complete a line of `discs`. Only the bits of empty cells mean anything.
  constexpr Board completing(Board discs) const {
    return Directions::unite(discs, stride(),
                             [&](auto set, auto step) { return completing(set, step); });
  }

  constexpr bool has_line(Board discs) const {
    if (k() > std::max(width(), height())) return false;
    const auto starts = [&](auto set, auto step) { return line_starts(set, step); };
    return Directions::unite(discs, stride(), starts).any();
  }

  // Those of `discs` that are part of a line.
  constexpr Board cells_of_lines(Board discs) const {
    if (k() > std::max(width(), height())) return Board();
    return Directions::unite(discs, stride(),
                             [&](auto set, auto step) { return cells_of_lines(set, step); });
  }

  // Left for right. It takes spare bits too, and so also mirrors a position's key.
  constexpr Board mirror(Board board) const {
    const Board first_column = cells_in(Column(0)) << 1 | Board(1);
    Board image;
    for (int column = 0; column < width(); ++column) {
      image = image << stride() | (board & first_column);
      board = board >> stride();
    }
    return image;
  }

 private:
  using Masks = detail::Masks<Words, max_width>;

  constexpr const Masks& masks() const {
    if constexpr (detail::is_fixed<W, H, K>) {
      return detail::fixed_masks<W, H, K, Words>;
    } else {
      return masks_;
    }
  }

  // A Set and a Step are a Board and an int, or one of each for every direction.
  template <class Set, class Step>
  constexpr Set line_starts(Set discs, Step step) const {
    if constexpr (K == 4) {
      const Set pairs = discs & discs >> step;
      return pairs & pairs >> step >> step;
    }
    for (int n = 1; n < k(); ++n) discs &= discs >> step;
    return discs;
  }

  template <class Set, class Step>
  constexpr Set cells_of_lines(Set discs, Step step) const {
    Set cells = line_starts(discs, step);
    if constexpr (K == 4) {
      cells |= cells << step;
      return cells | cells << step << step;
    }
    for (int n = 1; n < k(); ++n) cells |= cells << step;
    return cells;
  }

  template <class Set, class Step>
  constexpr Set completing(Set discs, Step step) const {
    if constexpr (K == dynamic) {
      return holes_in_windows(discs, step);
    } else {
      return gaps_between_runs(discs, step);
    }
  }

  // A cell completes a line if n discs run up to it and K - 1 - n run on from it. This is the
  // quicker way when K is known, since the arrays then live in registers.
  template <class Set, class Step>
  static constexpr Set gaps_between_runs(Set discs, Step step) {
    std::array<Set, K> before{~Set()};
    std::array<Set, K> after{~Set()};
    for (int n = 1; n < K; ++n) {
      before[n] = (before[n - 1] & discs) << step;
      after[n] = (after[n - 1] & discs) >> step;
    }
    Set gaps;
    for (int n = 0; n < K; ++n) gaps |= before[n] & after[K - 1 - n];
    return gaps;
  }

  // Finds where the windows of k cells with at most one hole begin, then spreads over them.
  template <class Set, class Step>
  constexpr Set holes_in_windows(Set discs, Step step) const {
    if (k() > std::max(width(), height())) return Set();
    Set no_hole = discs;
    Set one_hole = ~Set();
    for (int n = 1; n < k(); ++n) {
      discs = discs >> step;
      one_hole = (one_hole & discs) | no_hole;
      no_hole &= discs;
    }
    Set windows = one_hole;
    for (int n = 1; n < k(); ++n) windows = windows << step | one_hole;
    return windows;
  }

  Shape shape_;
  Masks masks_;
  detail::LineStorage<W, H, K> lines_;
};

using ConnectFour = Geometry<7, 6, 4>;

static_assert(ConnectFour().lines().size() == 69);

}  // namespace connectk
