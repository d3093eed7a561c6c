#include "cli/output/line_drawing.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "cli/output/svg.hpp"
#include "core/board_spec.hpp"
#include "counting/line_formula.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

using namespace svg;

// Where a board lies on the page: centred on a point of its top edge, and as large as fits.
class Frame {
 public:
  Frame(counting::CountedBoard board, Point top_centre, double room, double largest_cell)
      : board_(board),
        cell_(std::min(largest_cell, room / std::max(board.width, board.height))),
        corner_{top_centre.x - cell_ * board.width / 2, top_centre.y} {}

  counting::CountedBoard board() const { return board_; }
  double cell() const { return cell_; }
  double bottom() const { return corner_.y + cell_ * board_.height; }

  Point centre_of(Cell cell) const {
    return {corner_.x + cell_ * (cell.column + 0.5), bottom() - cell_ * (cell.row + 0.5)};
  }

 private:
  counting::CountedBoard board_;
  double cell_;
  Point corner_;
};

// A formula with the signs of print in place of those of the keyboard.
std::string typeset(std::string_view formula) {
  std::string text;
  for (const char sign : formula) {
    if (sign == '-') {
      text += "−";
    } else if (sign == '*') {
      text += text.ends_with(' ') ? "×" : " × ";
    } else {
      text += sign;
    }
  }
  return text;
}

std::string square(const Frame& frame, Cell cell, std::string_view fill, std::string_view edge) {
  const Point centre = frame.centre_of(cell);
  return fmt::format(
      "<rect x='{0:.2f}' y='{1:.2f}' width='{2:.2f}' height='{2:.2f}' fill='{3}' stroke='{4}'/>\n",
      centre.x - frame.cell() / 2, centre.y - frame.cell() / 2, frame.cell(), fill, edge);
}

// Numbers the columns and the rows; only every fifth where they would crowd each other.
std::string axes(const Frame& frame) {
  constexpr Font font{12, soft_ink};
  const int every = frame.cell() < 20 ? 5 : 1;
  const double offset = frame.cell() / 2 + 12;
  std::string numbers;
  for (int number = every; number <= frame.board().width; number += every) {
    const Point centre = frame.centre_of({number - 1, 0});
    numbers += label({centre.x, centre.y + offset}, std::to_string(number), font);
  }
  for (int number = every; number <= frame.board().height; number += every) {
    const Point centre = frame.centre_of({0, number - 1});
    numbers += label({centre.x - offset, centre.y}, std::to_string(number), font);
  }
  return numbers;
}

// Lines that share cells run side by side in lanes, so that each can be seen and counted. Two that
// start k cells apart share none, so k lanes are always enough.
std::string stroke(const Frame& frame, Line line) {
  // Okabe and Ito's colours, which stay apart for colour-blind readers.
  constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7"};
  const auto [width, height, k] = frame.board();
  const Cell step = step_of(line.direction);
  const int across = step.column == 0 ? height : width;
  const int up = step.row == 0 ? width : height;
  const int lanes = std::min(k, std::min(across, up) - k + 1);
  const int lane = (step.column == 0 ? line.first.row : line.first.column) % lanes;

  const double length = std::hypot(step.column, step.row);
  const double gap = 0.8 * frame.cell() / length / lanes;
  const double aside = (lane - (lanes - 1) / 2.0) * gap / length;
  const double thickness = std::min(0.4 * gap, 0.08 * frame.cell());
  const auto end_at = [&](Cell cell) {
    const Point centre = frame.centre_of(cell);
    return Point{centre.x + aside * step.row, centre.y + aside * step.column};
  };
  const Point from = end_at(line.first);
  const Point to = end_at(line.cell(k - 1));
  return fmt::format(
      "<g class='{0}' fill='{1}'><line x1='{2:.2f}' y1='{3:.2f}' x2='{4:.2f}' y2='{5:.2f}' "
      "stroke='{1}' stroke-width='{6:.2f}'/><circle cx='{2:.2f}' cy='{3:.2f}' r='{6:.2f}'/>"
      "<circle cx='{4:.2f}' cy='{5:.2f}' r='{6:.2f}'/></g>\n",
      counting::name_of(line.direction), colours[static_cast<int>(line.direction)], from.x, from.y,
      to.x, to.y, thickness);
}

// From a pale yellow through orange to a dark red, darkening all the way so that it prints in grey.
std::string heat_colour(double heat) {
  constexpr std::array<std::array<double, 3>, 3> stops{
      {{255, 247, 214}, {250, 160, 70}, {150, 20, 30}}};
  const int from = heat < 0.5 ? 0 : 1;
  std::string colour = "#";
  for (int channel = 0; channel < 3; ++channel) {
    const double level = std::lerp(stops[from][channel], stops[from + 1][channel], 2 * heat - from);
    colour += fmt::format("{:02x}", std::lround(level));
  }
  return colour;
}

// Written from the top down.
class Page {
 public:
  explicit Page(counting::CountedBoard board)
      : board_(board), counts_(counting::LineCounts::by_formula(board)) {
    add_caption(48, counted(counts_.total(), "winning line"), {30, ink, "bold"});
    add_caption(34, describe(board), {18, soft_ink});
    add_pair(Direction::horizontal, Direction::vertical);
    add_pair(Direction::diagonal, Direction::antidiagonal);
    add_sum();
    add_heat_map();
  }

  std::string text() const {
    return document("Winning lines: " + describe(board_), std::ceil(y_ + 32), body_);
  }

 private:
  void add_caption(double advance, std::string_view words, Font font) {
    y_ += advance;
    body_ += caption(y_, words, font);
  }

  void add_pair(Direction left, Direction right) {
    add_direction(left, {page_centre - 228, y_ + 50});
    y_ = add_direction(right, {page_centre + 228, y_ + 50});
  }

  // Returns where the picture ends.
  double add_direction(Direction direction, Point top) {
    constexpr std::array titles{"Horizontal", "Vertical", "Diagonal, rising",
                                "Antidiagonal, falling"};
    body_ += label(top, titles[static_cast<int>(direction)], {18, ink, "bold"});
    body_ += label({top.x, top.y + 24},
                   fmt::format("{} = {}", typeset(product_for(board_, direction)),
                               counted(counts_[direction], "line")),
                   {15, soft_ink});
    const Frame frame(board_, {top.x, top.y + 44}, 400, 50);
    for (int column = 0; column < board_.width; ++column) {
      for (int row = 0; row < board_.height; ++row) {
        body_ += square(frame, {column, row}, "#f7f8fa", "#ccd2db");
      }
    }
    for_each_line(board_.width, board_.height, board_.k, [&](Line line) {
      if (line.direction == direction) body_ += stroke(frame, line);
    });
    body_ += axes(frame);
    return frame.bottom() + 12;
  }

  void add_sum() {
    std::string sum;
    for (const Direction direction : directions) {
      sum += (sum.empty() ? "" : " + ") + with_commas(counts_[direction]);
    }
    add_caption(50, fmt::format("{} = {}", sum, counted(counts_.total(), "line")),
                {20, ink, "bold"});
    std::string working;
    for (const std::string& step : polynomial_steps(board_)) {
      working += (working.empty() ? "" : " = ") + step;
    }
    if (!polynomial_holds(board_)) {
      working = fmt::format("{} does not apply, because a side is shorter than k - 1 = {}",
                            counting::polynomial_for(board_.k), board_.k - 1);
    }
    add_caption(30, typeset(working), {16, soft_ink});
  }

  void add_heat_map() {
    const counting::HeatMap map(board_);
    add_caption(54, "Lines through each cell", {18, ink, "bold"});
    add_caption(24, fmt::format("The darker the cell, the more lines; the most is {}", map.peak),
                {15, soft_ink});
    const Frame frame(board_, {page_centre, y_ + 20}, 856, 50);
    for (int row = 0; row < board_.height; ++row) {
      for (int column = 0; column < board_.width; ++column) {
        const std::int64_t lines = map.rows[board_.height - 1 - row][column];
        const double heat =
            static_cast<double>(lines) / std::max(1.0, static_cast<double>(map.peak));
        body_ += square(frame, {column, row}, heat_colour(heat), "white");
        body_ += label(frame.centre_of({column, row}), std::to_string(lines),
                       {0.4 * frame.cell(), heat > 0.72 ? "white" : ink});
      }
    }
    body_ += axes(frame);
    y_ = frame.bottom() + 12;
  }

  counting::CountedBoard board_;
  counting::LineCounts counts_;
  std::string body_;
  double y_ = 0;
};

}  // namespace

std::string draw_lines(counting::CountedBoard board) {
  if (std::max(board.width, board.height) > max_drawn_side) {
    throw Error(fmt::format("a board of {} is too large to draw; each side must be at most {}",
                            describe(BoardSize{board.width, board.height}), max_drawn_side));
  }
  return Page(board).text();
}

}  // namespace connectk::cli
