#include "cli/output/space_report.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <connectk/error.hpp>

#include "cli/output/console.hpp"
#include "cli/output/table.hpp"
#include "util/json_writer.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

using counting::Space;
using counting::Working;
using CellLists = std::vector<std::vector<std::uint32_t>>;

void check_enumerable(std::span<const Space> spaces) {
  // Each keeps the wait to a few seconds. docs/reference.md states them too.
  constexpr std::int64_t most_steps = 1'000'000'000;
  constexpr std::int64_t most_line_cells = 20'000'000;
  double steps = 0;
  double line_cells = 0;
  for (const Space& space : spaces) {
    double cells = 1;
    for (const int side : space.sides) cells *= side;
    const double longest =
        space.wrap == counting::Wrap::none ? std::ranges::max(space.sides) : cells;
    steps += cells * std::pow(3, space.sides.size()) / 2 * std::min<double>(space.k, longest);
    line_cells +=
        (space.wrap == counting::Wrap::none ? work_out(space).total.rounded() : 4 * cells) *
        std::min<double>(space.k, longest);
  }
  if (steps <= most_steps && line_cells <= most_line_cells) return;
  throw Error(fmt::format(
      "--verify and --list take at most {} for cells x directions x k, and {} for lines x k; "
      "ask for less, or count without them",
      with_commas(most_steps), with_commas(most_line_cells)));
}

std::vector<std::vector<int>> points_of(const std::vector<std::uint32_t>& line,
                                        const Space& space) {
  std::vector<std::vector<int>> points;
  points.reserve(line.size());
  for (const std::uint32_t cell : line) points.push_back(coordinates_of(cell, space));
  return points;
}

JsonObject space_json(const Space& space, const Working& working, const CellLists& lines,
                      SpaceReport wanted) {
  JsonObject object;
  if (space.wrap == counting::Wrap::none) {
    object.add("sides", space.sides).add("k", space.k);
  } else {
    object.add("width", space.sides[0]).add("height", space.sides[1]).add("k", space.k);
    object.add("wrap", space.wrap == counting::Wrap::both ? "both" : "columns");
    for (const Working::Part& part : working.parts)
      object.add(part.name, JsonDigits{part.lines.digits()});
  }
  object.add("total", JsonDigits{working.total.digits()});
  if (wanted.verify) object.add("enumerated", lines.size());
  if (!wanted.list) return object;
  std::vector<JsonObject> listed(lines.size());
  for (std::size_t n = 0; n < lines.size(); ++n) listed[n].add("cells", points_of(lines[n], space));
  return object.add("lines", listed);
}

void print_space_working(const Space& space, const Working& working) {
  print_line(styled(fmt::format("{}: {} winning line{}", describe(space),
                                with_commas(working.total), working.total == 1 ? "" : "s"),
                    Style::bold));
  Table table({Align::left, Align::left, Align::right, Align::left});
  for (const auto& [name, product, lines, remark] : working.parts) {
    table.add_row({name, product, with_commas(lines), remark});
  }
  table.add_row({"total", "", with_commas(working.total), ""});
  print('\n' + table.text(2));
  print_line('\n' + wrapped(fmt::format("In closed form: {}.", working.formula)));
  for (std::string_view sign = "\n   "; const std::string& step : working.steps) {
    print_line(fmt::format("{} {}", std::exchange(sign, "  ="), step));
  }
}

void print_space_lines(const Space& space, const CellLists& lines) {
  if (!lines.empty()) print_line("\nEach line's cells, counted from 1 along each side:\n");
  const std::size_t digits = std::to_string(lines.size()).size();
  for (std::size_t number = 0; const std::vector<std::uint32_t>& line : lines) {
    print(fmt::format("  {:>{}} ", ++number, digits));
    for (const std::vector<int>& point : points_of(line, space))
      print(fmt::format(" ({})", fmt::join(point, ",")));
    print_line();
  }
}

}  // namespace

bool print_spaces(std::span<const Space> spaces, SpaceReport wanted) {
  const bool enumerates = wanted.verify || wanted.list;
  if (enumerates) check_enumerable(spaces);
  const bool in_full = spaces.front().sides == spaces.back().sides || wanted.list;
  Table totals({Align::right});
  totals.add_row({"board", "k", "lines"});
  bool agrees = true;
  std::int64_t found = 0;
  for (std::string_view gap; const Space& space : spaces) {
    const Working working = work_out(space);
    const CellLists lines = enumerates ? enumerate_lines(space) : CellLists();
    found += std::ssize(lines);
    if (wanted.verify && working.total != lines.size()) {
      agrees = false;
      report(fmt::format("{}: enumeration finds {} lines, but the formula gives {}",
                         describe(space), lines.size(), working.total.digits()));
    }
    if (wanted.json) {
      print_line(space_json(space, working, lines, wanted).text());
    } else if (in_full) {
      print(std::exchange(gap, "\n"));
      print_space_working(space, working);
      if (wanted.list) print_space_lines(space, lines);
    } else {
      totals.add_row({size_text(space), std::to_string(space.k), with_commas(working.total)});
    }
  }
  if (wanted.json) return agrees;
  if (!in_full) print(totals.text(0));
  if (wanted.verify) print_line('\n' + enumeration_verdict(agrees, found, std::ssize(spaces)));
  return agrees;
}

std::string enumeration_verdict(bool agrees, std::int64_t lines, std::int64_t boards) {
  return fmt::format("{}: enumeration finds {}{}, and {} the closed form.",
                     agrees ? styled("Verified", Style::green) : styled("Failed", Style::red),
                     counted(lines, "line"), boards > 1 ? " on " + counted(boards, "board") : "",
                     agrees ? "agrees with" : "differs from");
}

}  // namespace connectk::cli
