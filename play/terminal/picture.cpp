#include "play/terminal/picture.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

namespace connectk::play {
namespace {

std::string_view symbol(Spot spot, Look look) {
  if (spot.checker == Player::first) return look.unicode ? "●" : "X";
  if (spot.checker == Player::second) return look.unicode ? "○" : "O";
  if (spot.marked) return look.unicode ? "↓" : "v";
  return look.unicode ? "·" : ".";
}

// Three characters wide.
std::string face(Spot spot, Look look) {
  return spot.checker && spot.marked ? fmt::format("[{}]", symbol(spot, look))
                                     : fmt::format(" {} ", symbol(spot, look));
}

Ink face_ink(Player player) { return player == Player::first ? Ink::red_face : Ink::black_face; }

Ink checker_ink(Player player, bool won) {
  if (player == Player::first) return won ? Ink::red_won : Ink::red;
  return won ? Ink::black_won : Ink::black;
}

Picture round_cell(Spot spot, Look look) {
  const Ink ink = spot.checker ? checker_ink(*spot.checker, spot.marked) : Ink::hole;
  const Span middle =
      spot.checker ? Span{face(spot, look), face_ink(*spot.checker)} : Span{"███", ink};
  return {{{"  ▄▄▄  ", ink}}, {{" █", ink}, middle, {"█ ", ink}}, {{" ▀███▀ ", ink}}};
}

// In colour the board is a solid slab, which needs no outline.
std::string outline(Look look, std::string_view unicode, std::string_view ascii) {
  if (look.colour) return " ";
  return std::string(look.unicode ? unicode : ascii);
}

Row draw_floor(const Diagram& diagram, Look look, Scale scale) {
  std::string floor = outline(look, "╰", "+");
  const std::string dash = outline(look, "─", "-");
  for (int column = 0; column < diagram.width(); ++column) {
    const std::string label = diagram.caption().empty() ? std::to_string(column + 1) : "";
    const int after = label.empty() ? 0 : scale.width / 2;
    for (int n = static_cast<int>(label.size()) + after; n < scale.width; ++n) floor += dash;
    floor += label;
    for (int n = 0; n < after; ++n) floor += dash;
  }
  return {{floor + outline(look, "╯", "+"), Ink::board}};
}

void append(Row& row, const Row& more) { row.insert(row.end(), more.begin(), more.end()); }

}  // namespace

Span checker_badge(Player player, Look look) { return {face({player}, look), face_ink(player)}; }

Picture draw_cell(Spot spot, Look look, Scale scale) {
  if (scale.height == large_scale.height) return round_cell(spot, look);
  Span margin{std::string((scale.width - 3) / 2, ' '), Ink::board};
  Ink ink = spot.checker ? checker_ink(*spot.checker, spot.marked) : Ink::board;
  // With room between the cells, a checker can fill its own.
  if (spot.checker && scale.height > 1) margin.ink = std::exchange(ink, face_ink(*spot.checker));
  Picture picture(scale.height - 1, Row{{std::string(scale.width, ' '), Ink::board}});
  picture.push_back({margin, {face(spot, look), ink}, margin});
  return picture;
}

Picture draw_board(const Diagram& diagram, Look look, Scale scale) {
  const Span wall{outline(look, "│", "|"), Ink::board};
  Picture picture;
  for (int row = diagram.height() - 1; row >= 0; --row) {
    Picture band(scale.height, Row{wall});
    for (int column = 0; column < diagram.width(); ++column) {
      const Picture cell = draw_cell(diagram[{column, row}], look, scale);
      for (int n = 0; n < scale.height; ++n) append(band[n], cell[n]);
    }
    for (Row& line : band) {
      line.push_back(wall);
      picture.push_back(line);
    }
  }
  picture.push_back(draw_floor(diagram, look, scale));
  return picture;
}

Picture draw_diagrams(std::span<const Diagram> diagrams, Look look, int width) {
  constexpr int gap = 2;
  constexpr int longest_caption = 8;
  // The diagrams of the rules all have one size.
  const int drawn = board_width(diagrams.front().width(), small_scale);
  const int slot = std::max(drawn, longest_caption);
  const int per_shelf = std::max(1, (width + gap) / (slot + gap));
  Picture picture;
  std::size_t top = 0;
  for (int n = 0; const Diagram& diagram : diagrams) {
    const Picture board = draw_board(diagram, look, small_scale);
    const bool new_shelf = n++ % per_shelf == 0;
    if (new_shelf) {
      top = picture.empty() ? 0 : picture.size() + 1;
      picture.resize(top + 1 + board.size());
    }
    const std::string indent(new_shelf ? 0 : gap, ' ');
    picture[top].push_back({fmt::format("{}{:^{}}", indent, diagram.caption(), slot), Ink::strong});
    for (std::size_t y = top + 1; const Row& line : board) {
      Row& row = picture[y++];
      row.push_back({indent});
      append(row, line);
      row.push_back({std::string(slot - drawn, ' ')});
    }
  }
  return picture;
}

}  // namespace connectk::play
