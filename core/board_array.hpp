// Boards as the arrays of learning libraries. docs/python.md has a table of the layouts.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <connectk/game.hpp>

namespace connectk {

struct ArrayLayout {
  using Values = std::array<std::int8_t, 3>;  // Of one cell, in each plane.

  std::string_view name;
  int planes = 1;
  Values empty{};
  std::array<Values, 2> discs{};  // The first player's, then the second's.
  bool relative = false;          // Or else the viewer's, then the other's.
  bool planes_last = false;
  bool bottom_row_first = false;
};

// Throws an Error that names the nearest layout.
const ArrayLayout& array_layout(std::string_view name);

class BoardArray {
 public:
  BoardArray(Shape shape, const ArrayLayout& layout) : shape_(shape), layout_(layout) {}

  // The board that has these dimensions. Throws an Error if the layout has no such arrays.
  static BoardArray with_dimensions(std::span<const std::size_t> dimensions,
                                    const ArrayLayout& layout, int k);

  Shape shape() const { return shape_; }
  const ArrayLayout& layout() const { return layout_; }
  std::vector<std::size_t> dimensions() const;
  std::size_t size() const { return static_cast<std::size_t>(shape_.cells()) * layout_.planes; }

  // Throws an Error unless a board of ours has these dimensions. With one plane, it may be flat.
  void check_dimensions(std::span<const std::size_t> given) const;

  // Each span has size() values. A board that is read is as its side to move sees it, and throws an
  // Error if it is no position.
  void write(const Game& game, Player viewer, std::span<std::int8_t> values) const;
  Game read(std::span<const std::int8_t> values) const;

  int index_of(Cell cell, int plane) const;
  const ArrayLayout::Values& values_of(std::optional<Player> disc, Player viewer) const;

 private:
  Shape shape_;
  ArrayLayout layout_;
};

// As on Kaggle: row by row from the top, with 0 for an empty cell, and 1 or 2 for a player's mark.
std::vector<std::int8_t> kaggle_board(const Game& game);
constexpr int kaggle_mark(Player player) { return index_of(player) + 1; }

}  // namespace connectk
