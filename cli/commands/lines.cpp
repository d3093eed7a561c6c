// connectk lines: counts the winning lines of any board, shows the working, and checks it.
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/options/arguments.hpp"
#include "cli/output/console.hpp"
#include "cli/output/line_drawing.hpp"
#include "cli/output/space_report.hpp"
#include "cli/output/svg.hpp"
#include "cli/output/table.hpp"
#include "counting/line_count.hpp"
#include "counting/line_formula.hpp"
#include "util/json_writer.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

using counting::CountedBoard;
using counting::HeatMap;
using counting::LineCounts;

// Each keeps the wait to a few seconds. The help and docs/count.md state them too.
constexpr std::int64_t max_boards = 1'000'000;
constexpr std::int64_t max_verified_cells = 1'000'000'000;
constexpr std::int64_t max_printed_cells = 250'000;

// Longer lines are listed by their two ends.
constexpr int max_spelled_k = 8;

// Every board and k that was asked for. Its sizes are doubles because they can pass 2^64; they are
// exact anywhere near a limit.
struct Boards {
  Range widths;
  Range heights;
  Range ks;

  double size() const { return size_of(widths) * size_of(heights) * size_of(ks); }
  double cells() const { return sum_of(widths) * sum_of(heights) * size_of(ks); }
  CountedBoard first() const { return {widths.first, heights.first, ks.first}; }

  template <class Visit>
  void for_each(Visit visit) const {
    for (int k = ks.first; k <= ks.last; ++k) {
      for (int width = widths.first; width <= widths.last; ++width) {
        for (int height = heights.first; height <= heights.last; ++height) {
          visit(CountedBoard{width, height, k});
        }
      }
    }
  }

  static double size_of(Range range) { return static_cast<double>(range.size()); }
  static double sum_of(Range range) { return size_of(range) * (range.first + range.last) / 2; }
};

void limit_boards(double boards) {
  if (boards <= max_boards) return;
  throw Error(fmt::format("a range may hold at most {}, counting each k; narrow --board or -k",
                          counted(max_boards, "board")));
}

void check_limits(const Arguments& arguments, const Boards& boards) {
  limit_boards(boards.size());
  if (arguments.has("svg") && boards.size() > 1) {
    throw Error("--svg draws one board with one k; give no range in --board or -k");
  }
  const auto limit_cells = [&](std::string_view option, std::int64_t most) {
    if (!arguments.has(option) || boards.cells() <= static_cast<double>(most)) return;
    throw Error(fmt::format("{0} takes at most {1}{2}; ask for less, or count without {0}",
                            flag_of(option), counted(most, "cell"),
                            boards.size() > 1 ? " over the whole range" : " (width x height)"));
  };
  limit_cells("verify", max_verified_cells);
  limit_cells("list", max_printed_cells);
  limit_cells("cells", max_printed_cells);
}

// Enumerates boards, and reports each one on which a formula says otherwise.
class Verifier {
 public:
  std::int64_t enumerate(CountedBoard board) {
    const LineCounts found = LineCounts::by_enumeration(board);
    const LineCounts expected = LineCounts::by_formula(board);
    const auto compare = [&](std::string_view kind, std::int64_t seen, std::int64_t formula) {
      if (seen == formula) return;
      agrees_ = false;
      report(fmt::format("{}: enumeration finds {} {} lines, but the formula gives {}",
                         describe(board), seen, kind, formula));
    };
    for (const Direction way : directions)
      compare(counting::name_of(way), found[way], expected[way]);
    if (polynomial_holds(board))
      compare("winning", found.total(), counting::polynomial_value(board));
    lines_ += found.total();
    ++boards_;
    return found.total();
  }

  bool agrees() const { return agrees_; }

  std::string verdict() const { return enumeration_verdict(agrees_, lines_, boards_); }

 private:
  std::int64_t boards_ = 0;
  std::int64_t lines_ = 0;
  bool agrees_ = true;
};

std::vector<JsonObject> lines_as_json(CountedBoard board) {
  const auto numbers = [](Cell cell) { return std::vector{cell.column + 1, cell.row + 1}; };
  std::vector<JsonObject> lines;
  for_each_line(board.width, board.height, board.k, [&](Line line) {
    lines.emplace_back()
        .add("direction", counting::name_of(line.direction))
        .add("first", numbers(line.first))
        .add("last", numbers(line.cell(board.k - 1)));
  });
  return lines;
}

void print_json(const Arguments& arguments, CountedBoard board, Verifier& verifier) {
  const LineCounts counts = LineCounts::by_formula(board);
  JsonObject object;
  object.add("width", board.width).add("height", board.height).add("k", board.k);
  for (const Direction direction : directions)
    object.add(counting::name_of(direction), counts[direction]);
  object.add("total", counts.total());
  if (arguments.has("verify")) object.add("enumerated", verifier.enumerate(board));
  object.add("polynomial", counting::polynomial_value(board));
  if (arguments.has("cells")) object.add("cells", HeatMap(board).rows);
  if (arguments.has("list")) object.add("lines", lines_as_json(board));
  print_line(object.text());
}

void print_working(CountedBoard board) {
  constexpr std::array pictures{"-", "|", "/", "\\"};
  const LineCounts counts = LineCounts::by_formula(board);
  print_line(styled(describe(board) + ": " + counted(counts.total(), "winning line"), Style::bold));
  Table table({Align::left, Align::left, Align::left, Align::right});
  for (const Direction direction : directions) {
    table.add_row({pictures[static_cast<int>(direction)], std::string(counting::name_of(direction)),
                   product_for(board, direction), with_commas(counts[direction])});
  }
  table.add_row({"", "total", "", with_commas(counts.total())});
  print('\n' + table.text(2));

  print_line("\nAs a polynomial in the width w and the height h:\n");
  std::string_view sign = " ";
  for (const std::string& step : polynomial_steps(board)) {
    print_line(fmt::format("  {} {}", std::exchange(sign, "="), step));
  }
  if (!polynomial_holds(board)) print_line('\n' + wrapped(why_polynomial_fails(board)));
}

void print_cells(CountedBoard board) {
  const HeatMap map(board);
  print_line(fmt::format("\nLines through each cell, top row first; the most is {}:\n", map.peak));
  const std::size_t digits = std::to_string(map.peak).size();
  for (const auto& row : map.rows) {
    for (const std::int64_t lines : row) {
      const std::string text = fmt::format("  {:>{}}", lines, digits);
      print(lines == map.peak ? styled(text, Style::bold) : text);
    }
    print_line();
  }
}

void print_list(CountedBoard board) {
  const std::int64_t total = LineCounts::by_formula(board).total();
  if (total == 0) return;
  print_line("\nEach line's cells as (column,row), with (1,1) at the bottom left:\n");
  const std::size_t digits = std::to_string(total).size();
  int number = 0;
  for_each_line(board.width, board.height, board.k, [&](Line line) {
    const auto cell = [&](int n) {
      return fmt::format(" ({},{})", line.cell(n).column + 1, line.cell(n).row + 1);
    };
    print(fmt::format("  {:>{}}  {:<13}", ++number, digits, counting::name_of(line.direction)));
    if (board.k > max_spelled_k) {
      print(cell(0) + " to");
    } else {
      for (int n = 0; n < board.k - 1; ++n) print(cell(n));
    }
    print_line(cell(board.k - 1));
  });
}

// One k's totals, with the widths across and the heights down.
void print_totals(const Boards& boards, int k) {
  print_line(
      styled(fmt::format("Winning lines for {} in a row: {}", k, counting::polynomial_for(k)),
             Style::bold));
  bool marked = false;
  Table table({Align::right});
  std::vector<std::string> heading{"height \\ width"};
  for (int width = boards.widths.first; width <= boards.widths.last; ++width) {
    heading.push_back(fmt::format("{} ", width));
  }
  table.add_row(std::move(heading));
  for (int height = boards.heights.first; height <= boards.heights.last; ++height) {
    std::vector<std::string> row{std::to_string(height)};
    for (int width = boards.widths.first; width <= boards.widths.last; ++width) {
      const std::int64_t total = count_lines(width, height, k);
      const bool differs = total != counting::polynomial_value({width, height, k});
      row.push_back(with_commas(total) + (differs ? '*' : ' '));
      marked = marked || differs;
    }
    table.add_row(std::move(row));
  }
  print('\n' + table.text(2));
  if (!marked) return;
  print_line('\n' + wrapped(fmt::format(
                        "* The true count, where a side is shorter than k - 1 = {}. The "
                        "polynomial differs, because it counts a negative number of places "
                        "for a line to start along that side.",
                        k - 1)));
}

void print_text(const Arguments& arguments, const Boards& boards) {
  const bool one_size = boards.widths.size() == 1 && boards.heights.size() == 1;
  std::string_view gap;
  if (one_size || arguments.has("cells") || arguments.has("list")) {
    boards.for_each([&](CountedBoard board) {
      print(std::exchange(gap, "\n"));
      print_working(board);
      if (arguments.has("cells")) print_cells(board);
      if (arguments.has("list")) print_list(board);
    });
    return;
  }
  for (int k = boards.ks.first; k <= boards.ks.last; ++k) {
    print(std::exchange(gap, "\n"));
    print_totals(boards, k);
  }
}

// By k, then by each side in turn.
std::vector<counting::Space> spaces_in(std::span<const Range> sides, Range ks,
                                       counting::Wrap wrap) {
  double count = Boards::size_of(ks);
  for (const Range side : sides) count *= Boards::size_of(side);
  limit_boards(count);
  std::vector<counting::Space> spaces;
  for (int k = ks.first; k <= ks.last; ++k) spaces.push_back({{}, wrap, k});
  for (const Range range : sides) {
    for (const counting::Space& shorter : std::exchange(spaces, {})) {
      for (int side = range.first; side <= range.last; ++side)
        spaces.emplace_back(shorter).sides.push_back(side);
    }
  }
  return spaces;
}

Status run_on_spaces(const Arguments& arguments, std::span<const Range> sides,
                     counting::Wrap wrap) {
  if (sides.size() > counting::most_sides) {
    throw Error(fmt::format("--board: a box has at most {} sides", counting::most_sides));
  }
  if (sides.size() > 2 && wrap != counting::Wrap::none) {
    throw Error("--wrap is for a board of two sides, such as 7x6");
  }
  for (const std::string_view option : {"cells", "svg"}) {
    if (arguments.has(option)) throw Error(flag_of(option) + " is for a flat board of two sides");
  }
  const SpaceReport wanted{arguments.has("verify"), arguments.has("list"), arguments.has("json")};
  return print_spaces(spaces_in(sides, arguments.k_range(), wrap), wanted) ? Status::done
                                                                           : Status::failed;
}

Status run(const Arguments& arguments) {
  const auto parse_wrap = [](std::string_view word) {
    constexpr std::array<std::string_view, 3> words{"none", "columns", "both"};
    return static_cast<counting::Wrap>(find_word("wrap", word, words));
  };
  const counting::Wrap wrap = arguments.parsed("wrap", parse_wrap).value_or(counting::Wrap::none);
  const std::vector<Range> sides =
      arguments.parsed("board", parse_box_range).value_or(parse_box_range("7x6"));
  if (sides.size() > 2 || wrap != counting::Wrap::none)
    return run_on_spaces(arguments, sides, wrap);

  const Boards boards{sides[0], sides[1], arguments.k_range()};
  check_limits(arguments, boards);
  const std::optional<std::string> drawing = arguments.text("svg");
  if (drawing) svg::save(*drawing, draw_lines(boards.first()));

  Verifier verifier;
  if (arguments.has("json")) {
    boards.for_each([&](CountedBoard board) { print_json(arguments, board, verifier); });
  } else {
    print_text(arguments, boards);
    if (arguments.has("verify")) {
      flush_output();
      boards.for_each([&](CountedBoard board) { verifier.enumerate(board); });
      print_line('\n' + verifier.verdict());
    }
  }
  if (drawing) report("drew the lines in " + printable(*drawing));
  return verifier.agrees() ? Status::done : Status::failed;
}

}  // namespace

extern Command lines_command() {
  return {
      .name = "lines",
      .topic = Topic::research,
      .summary = "count a board's winning lines, with the formula and a check",
      .details =
          "Counts the winning lines of a board by direction, and works out the formula with the "
          "board's numbers. A side may be up to 1,000,000,000. A range of up to 1,000,000 boards "
          "prints a table of totals; the limits on cells apply to the whole range. A board may "
          "also wrap round, or be a box of up to 8 sides, such as 4x4x4.",
      .options = {boards_option,
                  ks_option,
                  {"wrap", "SIDES",
                   "columns joins the left and right edges; both also joins the top and bottom"},
                  {"verify", "",
                   "count the lines one by one as well, and fail if the formula differs (up to "
                   "1,000,000,000 cells)"},
                  {"list", "", "print each line (up to 250,000 cells)"},
                  {"cells", "", "count the lines through each cell (up to 250,000 cells)"},
                  {"svg", "FILE", "draw the lines and their heat map (up to 40x40)"},
                  json_option},
      .examples = {"lines --board 7x6 --verify", "lines --board 4..8x4..6 -k 3..5",
                   "lines --board 5x4 --list --cells", "lines --svg lines.svg",
                   "lines --wrap both --verify", "lines --board 4x4x4"},
      .run = run};
}

}  // namespace connectk::cli
