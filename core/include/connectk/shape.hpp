// The rules' three numbers, and the names of things on a board. A Shape is always playable: it is
// checked once, when it is made. Columns and rows count from 0, from the left and from the bottom.
#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include <connectk/error.hpp>

namespace connectk {

// In place of a width, height or k in a template: the number is chosen at run time.
inline constexpr int dynamic = -1;

namespace detail {

template <int W, int H, int K>
inline constexpr bool is_fixed = W != dynamic && H != dynamic && K != dynamic;

}  // namespace detail

enum class Player : std::uint8_t { first, second };

constexpr Player opponent(Player player) {
  return player == Player::first ? Player::second : Player::first;
}

// 0 or 1, for arrays that hold something for each player.
constexpr int index_of(Player player) { return static_cast<int>(player); }

// Whose turn it is when `ply` discs are on the board.
constexpr Player player_at(int ply) { return ply % 2 == 0 ? Player::first : Player::second; }

// A move, legal or not. The type keeps the 0-based index apart from the 1-based number that people
// see.
class Column {
 public:
  constexpr Column() = default;
  constexpr explicit Column(int index) : index_(index) {}

  constexpr int index() const { return index_; }
  constexpr int number() const { return index_ + 1; }

  friend constexpr auto operator<=>(Column, Column) = default;

 private:
  int index_ = 0;
};

struct Cell {
  int column = 0;
  int row = 0;

  friend constexpr auto operator<=>(Cell, Cell) = default;
};

class Shape {
 public:
  // A later release may allow more. A k that is longer than both sides makes every game a draw.
  static constexpr int min_k = 2;
  static constexpr int max_k = 1'000'000'000;
  static constexpr int max_side = 26;   // A letter for each column.
  static constexpr int max_bits = 512;  // For width x (height + 1): eight machine words.

  // Connect Four.
  constexpr Shape() = default;

  // Throws an Error that states the limit if the game cannot be played.
  constexpr Shape(int width, int height, int k) : width_(width), height_(height), k_(k) {
    if (!playable(width, height, k)) refuse();
  }

  static constexpr bool playable(int width, int height, int k) {
    return k >= min_k && k <= max_k && width >= 1 && width <= max_side && height >= 1 &&
           height <= max_side && width * (height + 1) <= max_bits;
  }

  constexpr int width() const { return width_; }
  constexpr int height() const { return height_; }
  constexpr int k() const { return k_; }
  constexpr int cells() const { return width_ * height_; }

  // Cells are numbered up each column in turn.
  constexpr int index_of(Cell cell) const { return cell.column * height_ + cell.row; }

  // The column that is as far from the right as this one is from the left.
  constexpr Column mirror(Column column) const { return Column(width_ - 1 - column.index()); }

  // For n from 0 to width - 1, the columns from the centre outwards, the left of each pair first.
  constexpr Column nth_from_centre(int n) const {
    const int inset = (width_ - 1 - n) / 2;
    return Column((width_ - n) % 2 == 0 ? inset : width_ - 1 - inset);
  }

  friend constexpr bool operator==(Shape, Shape) = default;

 private:
  [[noreturn]] void refuse() const;

  int width_ = 7;
  int height_ = 6;
  int k_ = 4;
};

// "7 columns x 6 rows, 4 in a row": spelled out, because many write 6x7 for that board.
std::string describe(Shape shape);

}  // namespace connectk
