#include "play/session/diagram.hpp"

#include <algorithm>
#include <array>

#include <connectk/lines.hpp>

namespace connectk::play {
namespace {

// Room for a line along this side of the board, if it has any, and for a fall worth watching.
int shown_side(int side, int k) { return std::min(side, k <= side ? std::max(k, 4) : 4); }

Diagram blank_diagram(Shape shape, std::string_view caption) {
  return {shown_side(shape.width(), shape.k()), shown_side(shape.height(), shape.k()), caption};
}

Diagram drop_diagram(Shape shape) {
  Diagram diagram = blank_diagram(shape, "A drop");
  const int column = (diagram.width() - 1) / 2;
  int row = 0;
  if (diagram.height() > 2) diagram[{column, row++}].checker = Player::second;
  diagram[{column, row++}].checker = Player::first;
  while (row < diagram.height()) diagram[{column, row++}].marked = true;
  return diagram;
}

Diagram win_diagram(Shape shape, Direction direction) {
  constexpr std::array captions{"Across", "Upwards", "Diagonal", "Diagonal"};
  Diagram diagram = blank_diagram(shape, captions[static_cast<int>(direction)]);
  const Line line{{0, direction == Direction::antidiagonal ? shape.k() - 1 : 0}, direction};
  for (int n = 0; n < shape.k(); ++n) {
    const Cell cell = line.cell(n);
    diagram[cell] = {Player::first, true};
    // The checkers that hold it up alternate, so that they make no line of their own.
    for (int row = cell.row - 1; row >= 0 && !diagram[{cell.column, row}].checker; --row) {
      diagram[{cell.column, row}].checker = player_at(cell.row - row);
    }
  }
  return diagram;
}

}  // namespace

Diagram::Diagram(int width, int height, std::string_view caption)
    : width_(width),
      height_(height),
      caption_(caption),
      squares_(static_cast<std::size_t>(width) * height) {}

Diagram::Diagram(const Game& game) : Diagram(game.shape().width(), game.shape().height()) {
  for (int column = 0; column < width_; ++column) {
    for (int row = 0; row < height_; ++row) (*this)[{column, row}].checker = game.at({column, row});
  }
  for (const Cell cell : game.winning_cells()) (*this)[cell].marked = true;
}

std::vector<Diagram> rule_diagrams(Shape shape) {
  std::vector<Diagram> diagrams{drop_diagram(shape)};
  for (const Direction direction : directions) {
    if (count_lines(shape.width(), shape.height(), shape.k(), direction) > 0) {
      diagrams.push_back(win_diagram(shape, direction));
    }
  }
  return diagrams;
}

}  // namespace connectk::play
