// Winning lines: their count in closed form, their enumeration, and the table of the lines through
// each cell. All of it works on coordinates and knows nothing of bitboards, so that each can be
// tested against the other.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include <connectk/shape.hpp>

namespace connectk {

// Seen from left to right, a diagonal rises and an antidiagonal falls.
enum class Direction : std::uint8_t { horizontal, vertical, diagonal, antidiagonal };

inline constexpr std::array directions{Direction::horizontal, Direction::vertical,
                                       Direction::diagonal, Direction::antidiagonal};

// From one cell of a line to the next.
constexpr Cell step_of(Direction direction) {
  constexpr std::array<Cell, 4> steps{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};
  return steps[static_cast<int>(direction)];
}

struct Line {
  Cell first;  // The leftmost cell, or the lowest of a vertical line.
  Direction direction = Direction::horizontal;

  // For n from 0 to k - 1.
  constexpr Cell cell(int n) const {
    const Cell step = step_of(direction);
    return {first.column + n * step.column, first.row + n * step.row};
  }

  friend constexpr bool operator==(Line, Line) = default;
};

// The board need not be playable: the sides may be from 1 to 10^9, and k from 2 to 10^9. A line can
// start in side - k + 1 places along a side that it runs along, and anywhere along one that it does
// not.
constexpr std::int64_t count_lines(int width, int height, int k, Direction direction) {
  const auto starts = [k](int side, int step) -> std::int64_t {
    return step == 0 ? side : std::max(0, side - k + 1);
  };
  return starts(width, step_of(direction).column) * starts(height, step_of(direction).row);
}

constexpr std::int64_t count_lines(int width, int height, int k) {
  std::int64_t total = 0;
  for (const Direction direction : directions) total += count_lines(width, height, k, direction);
  return total;
}

// Calls visit(line) for each line of such a board. It tries every cell in every direction, so it
// does not lean on the closed form.
template <class Visit>
constexpr void for_each_line(int width, int height, int k, Visit visit) {
  for (const Direction direction : directions) {
    const Cell reach = Line{{0, 0}, direction}.cell(k - 1);
    for (int column = 0; column < width; ++column) {
      for (int row = 0; row < height; ++row) {
        const Cell last{column + reach.column, row + reach.row};
        if (last.column < width && last.row >= 0 && last.row < height) {
          visit(Line{{column, row}, direction});
        }
      }
    }
  }
}

// A line's place in its table, from 0. All tables of one shape number their lines alike.
using LineId = std::uint16_t;

namespace detail {

template <int W, int H, int K>
class LineStorage;

}  // namespace detail

// A view of one shape's lines. It is valid for as long as the Game or Geometry that it came from.
class LineTable {
 public:
  constexpr int size() const { return static_cast<int>(lines_.size()); }
  constexpr const Line& operator[](int id) const { return lines_[id]; }
  constexpr auto begin() const { return lines_.begin(); }
  constexpr auto end() const { return lines_.end(); }

  // In increasing order. The cell must be on the board.
  constexpr std::span<const LineId> through(Cell cell) const {
    const int index = shape_.index_of(cell);
    return crossing_.subspan(starts_[index], starts_[index + 1] - starts_[index]);
  }

 private:
  template <int W, int H, int K>
  friend class detail::LineStorage;

  constexpr LineTable(Shape shape, std::span<const Line> lines, std::span<const LineId> crossing,
                      std::span<const int> starts)
      : shape_(shape), lines_(lines), crossing_(crossing), starts_(starts) {}

  Shape shape_;
  std::span<const Line> lines_;
  std::span<const LineId> crossing_;  // The lines through each cell, one cell after another.
  std::span<const int> starts_;       // Where each cell's part of crossing_ begins.
};

namespace detail {

// Builds and owns a line table: in arrays, at compile time, if the shape is fixed, else in vectors.
template <int W = dynamic, int H = dynamic, int K = dynamic>
class LineStorage {
 public:
  constexpr explicit LineStorage(Shape shape) : shape_(shape) {
    if constexpr (!fixed) {
      lines_.resize(count_lines(shape.width(), shape.height(), shape.k()));
      crossing_.resize(lines_.size() * shape.k());
      starts_.resize(shape.cells() + 1);
    }
    // A counting sort by cell: count, sum up to each cell's end, then fill back to its start.
    int size = 0;
    for_each_line(shape.width(), shape.height(), shape.k(), [&](Line line) {
      lines_[size++] = line;
      for (int n = 0; n < shape.k(); ++n) ++starts_[shape.index_of(line.cell(n))];
    });
    for (int cell = 0; cell < shape.cells(); ++cell) starts_[cell + 1] += starts_[cell];
    for (int id = size - 1; id >= 0; --id) {
      for (int n = 0; n < shape.k(); ++n) {
        crossing_[--starts_[shape.index_of(lines_[id].cell(n))]] = static_cast<LineId>(id);
      }
    }
  }

  constexpr LineTable table() const { return {shape_, lines_, crossing_, starts_}; }

 private:
  static constexpr bool fixed = is_fixed<W, H, K>;
  static constexpr std::int64_t fixed_lines = fixed ? count_lines(W, H, K) : 0;

  template <class T, std::int64_t Size>
  using Sequence = std::conditional_t<fixed, std::array<T, Size>, std::vector<T>>;

  Shape shape_;
  Sequence<Line, fixed_lines> lines_{};
  Sequence<LineId, fixed_lines * K> crossing_{};
  Sequence<int, fixed ? W * H + 1 : 0> starts_{};
};

}  // namespace detail
}  // namespace connectk
