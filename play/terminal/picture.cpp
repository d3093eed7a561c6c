#include "play/terminal/picture.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

namespace connectk::play {
namespace {

std::string_view symbol(Square square, Capabilities terminal) {
  if (square.checker == Player::first) return terminal.unicode ? "●" : "X";
  if (square.checker == Player::second) return terminal.unicode ? "○" : "O";
  if (square.marked) return terminal.unicode ? "↓" : "v";
  return terminal.unicode ? "·" : ".";
}

// Three characters wide.
std::string face(Square square, Capabilities terminal) {
  return square.checker && square.marked ? fmt::format("[{}]", symbol(square, terminal))
                                         : fmt::format(" {} ", symbol(square, terminal));
}

Style face_style(Player player) {
  return player == Player::first ? Style::red_face : Style::black_face;
}

Style checker_style(Player player, bool won) {
  if (player == Player::first) return won ? Style::red_won : Style::red;
  return won ? Style::black_won : Style::black;
}

Picture round_cell(Square square, Capabilities terminal) {
  const Style style = square.checker ? checker_style(*square.checker, square.marked) : Style::hole;
  const Span middle = square.checker ? Span{face(square, terminal), face_style(*square.checker)}
                                     : Span{"███", style};
  return {{{"  ▄▄▄  ", style}}, {{" █", style}, middle, {"█ ", style}}, {{" ▀███▀ ", style}}};
}

// In colour the board is a solid slab, which needs no outline.
std::string outline(Capabilities terminal, std::string_view unicode, std::string_view ascii) {
  if (terminal.colour) return " ";
  return std::string(terminal.unicode ? unicode : ascii);
}

Row draw_floor(const Diagram& diagram, Capabilities terminal, Scale scale) {
  std::string floor = outline(terminal, "╰", "+");
  const std::string dash = outline(terminal, "─", "-");
  for (int column = 0; column < diagram.width(); ++column) {
    const std::string label = diagram.caption().empty() ? std::to_string(column + 1) : "";
    const int after = label.empty() ? 0 : scale.width / 2;
    for (int n = static_cast<int>(label.size()) + after; n < scale.width; ++n) floor += dash;
    floor += label;
    for (int n = 0; n < after; ++n) floor += dash;
  }
  return {{floor + outline(terminal, "╯", "+"), Style::board}};
}

void append(Row& row, const Row& more) { row.insert(row.end(), more.begin(), more.end()); }

}  // namespace

Span checker_badge(Player player, Capabilities terminal) {
  return {face({player}, terminal), face_style(player)};
}

Picture draw_cell(Square square, Capabilities terminal, Scale scale) {
  if (scale.height == large_scale.height) return round_cell(square, terminal);
  Span margin{std::string((scale.width - 3) / 2, ' '), Style::board};
  Style style = square.checker ? checker_style(*square.checker, square.marked) : Style::board;
  // With room between the cells, a checker can fill its own.
  if (square.checker && scale.height > 1)
    margin.style = std::exchange(style, face_style(*square.checker));
  Picture picture(scale.height - 1, Row{{std::string(scale.width, ' '), Style::board}});
  picture.push_back({margin, {face(square, terminal), style}, margin});
  return picture;
}

Picture draw_board(const Diagram& diagram, Capabilities terminal, Scale scale) {
  const Span wall{outline(terminal, "│", "|"), Style::board};
  Picture picture;
  for (int row = diagram.height() - 1; row >= 0; --row) {
    Picture band(scale.height, Row{wall});
    for (int column = 0; column < diagram.width(); ++column) {
      const Picture cell = draw_cell(diagram[{column, row}], terminal, scale);
      for (int n = 0; n < scale.height; ++n) append(band[n], cell[n]);
    }
    for (Row& line : band) {
      line.push_back(wall);
      picture.push_back(line);
    }
  }
  picture.push_back(draw_floor(diagram, terminal, scale));
  return picture;
}

Picture draw_diagrams(std::span<const Diagram> diagrams, Capabilities terminal, int width) {
  constexpr int gap = 2;
  constexpr int longest_caption = 8;
  // The diagrams of the rules all have one size.
  const int drawn = board_width(diagrams.front().width(), small_scale);
  const int slot = std::max(drawn, longest_caption);
  const int per_shelf = std::max(1, (width + gap) / (slot + gap));
  Picture picture;
  std::size_t top = 0;
  for (int n = 0; const Diagram& diagram : diagrams) {
    const Picture board = draw_board(diagram, terminal, small_scale);
    const bool new_shelf = n++ % per_shelf == 0;
    if (new_shelf) {
      top = picture.empty() ? 0 : picture.size() + 1;
      picture.resize(top + 1 + board.size());
    }
    const std::string indent(new_shelf ? 0 : gap, ' ');
    picture[top].push_back({fmt::format("{}{:^{}}", indent, diagram.caption(), slot), Style::bold});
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
