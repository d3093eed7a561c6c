// Boards as rows of styled text, for both front ends. Style is only ever an addition: the
// characters alone tell red from black, and a winning line from the rest.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "play/session/diagram.hpp"

namespace connectk::play {

enum class Style : std::uint8_t {
  plain,
  dim,
  bold,
  selected,
  board,
  hole,
  red,  // On the board.
  black,
  red_won,  // On the ground that marks a winning line.
  black_won,
  red_face,  // On the checker's own colour.
  black_face,
};

struct Span {
  std::string text;
  Style style = Style::plain;
};

using Row = std::vector<Span>;
using Picture = std::vector<Row>;

// What the terminal can show.
struct Capabilities {
  bool unicode = false;
  bool colour = false;
};

// The characters that one cell takes.
struct Scale {
  int width;
  int height;
};

inline constexpr Scale small_scale{3, 1};
inline constexpr Scale medium_scale{5, 2};
inline constexpr Scale large_scale{7, 3};  // Round checkers, which need Unicode and colour.

// A board has a wall on either side and a floor.
constexpr int board_width(int columns, Scale scale) { return columns * scale.width + 2; }
constexpr int board_height(int rows, Scale scale) { return rows * scale.height + 1; }

// Three characters wide, to stand beside a name or above a column.
Span checker_badge(Player player, Capabilities terminal);

Picture draw_cell(Square square, Capabilities terminal, Scale scale);

// A diagram without a caption has its columns numbered on the floor.
Picture draw_board(const Diagram& diagram, Capabilities terminal, Scale scale);

// Side by side under their captions, as many to a shelf as fit in `width`.
Picture draw_diagrams(std::span<const Diagram> diagrams, Capabilities terminal, int width);

}  // namespace connectk::play
