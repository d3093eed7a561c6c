#include "counting/space_lines.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/board_spec.hpp"
#include "util/text.hpp"

namespace connectk::counting {
namespace {

using Part = Working::Part;

// The places where a line can start along a side that does not wrap.
std::int64_t starts_along(int side, int k) { return std::max(0, side - k + 1); }

// The board falls into `rings` rings of `length` cells that run in one direction.
Part round_rings(std::string name, std::int64_t rings, std::int64_t length, int k) {
  if (length > k)
    return {std::move(name), fmt::format("{} * {}", rings, length), Count(rings) * length, ""};
  const std::string ring = "a ring has " + counted(length, "cell");
  if (length == k)
    return {std::move(name), fmt::format("{} * 1", rings), Count(rings),
            ring + ", and is one line"};
  return {std::move(name), "0", 0, ring + ", too few for a line"};
}

void repeats(Part& part, const Part& original) {
  if (part.lines != 0)
    part = {part.name, "0", 0, fmt::format("the same as the {} lines", original.name)};
}

Working wrapped_working(const Space& space) {
  const int width = space.sides[0];
  const int height = space.sides[1];
  const int k = space.k;
  const bool is_torus = space.wrap == Wrap::both;
  const std::int64_t rings = std::gcd(width, height);
  const std::int64_t length = std::int64_t{width} / rings * height;
  const auto upwards = [&](const char* name, std::int64_t torus_rings,
                           std::int64_t torus_length) -> Part {
    if (is_torus) return round_rings(name, torus_rings, torus_length, k);
    if (height < k) return {name, "0", 0, "there are too few rows"};
    return {name, fmt::format("{} * ({} - {})", width, height, k - 1),
            Count(width) * starts_along(height, k), ""};
  };
  const Part horizontal = round_rings("horizontal", height, width, k);
  const Part vertical = upwards("vertical", width, height);
  Part diagonal = upwards("diagonal", rings, length);
  Part antidiagonal = upwards("antidiagonal", rings, length);

  // Round a side of 2, a step forwards is a step back. On a torus the two diagonals can also run
  // through the same rings, where a line of a whole ring, or of all but a cell, has no direction.
  const bool same_steps = width <= 2 || (is_torus && height <= 2);
  if (same_steps || (is_torus && rings <= 2 && k + 1 >= length)) repeats(antidiagonal, diagonal);
  if (width == 1 || (is_torus && height == 1)) {
    repeats(diagonal, width == 1 ? vertical : horizontal);
    antidiagonal.remark = diagonal.remark;
  }
  Working working{.parts = {horizontal, vertical, diagonal, antidiagonal}};
  const int m = k - 1;
  if (is_torus) {
    working.formula = fmt::format("4wh, if both sides are over {}", k);
    working.steps = {fmt::format("4*{}*{}", width, height)};
  } else {
    working.formula =
        fmt::format("wh + 3w(h - {0}), if the width is over {1} and the height at least {0}", m, k);
    working.steps = {fmt::format("{0}*{1} + 3*{0}*({1} - {2})", width, height, m)};
  }
  if (width > k && height >= (is_torus ? k + 1 : m)) {
    working.steps.push_back(
        (horizontal.lines + vertical.lines + diagonal.lines + antidiagonal.lines).digits());
  } else {
    working.formula += ". This board is too small for that, so its total is the sum above";
    working.steps.clear();
  }
  return working;
}

// Along each side a line stands still, in n places, or runs either way, in 2a. That counts each
// line from both ends, and each cell once as a line that stands still along all sides.
Working box_working(const Space& space) {
  std::vector<Count> by_moving_sides{1};
  std::vector<std::string> factors;
  std::vector<std::int64_t> sums;
  for (const int side : space.sides) {
    const std::int64_t starts = starts_along(side, space.k);
    by_moving_sides.emplace_back();
    for (std::size_t moving = by_moving_sides.size() - 1; moving > 0; --moving) {
      by_moving_sides[moving] =
          by_moving_sides[moving] * side + by_moving_sides[moving - 1] * (2 * starts);
    }
    by_moving_sides[0] = by_moving_sides[0] * side;
    factors.push_back(fmt::format("({} + 2*{})", side, starts));
    sums.push_back(side + 2 * starts);
  }
  Working working;
  for (std::size_t moving = 1; moving < by_moving_sides.size(); ++moving) {
    working.parts.push_back(
        {moving == 1 ? "along one side" : fmt::format("diagonal in {} sides", moving), "",
         by_moving_sides[moving].half(), ""});
  }
  const std::string cells = fmt::format("{}", fmt::join(space.sides, "*"));
  const Count all = std::reduce(by_moving_sides.begin(), by_moving_sides.end());
  working.formula = fmt::format(
      "(the product of (n + 2a) - the product of n) / 2, over the sides n, where a = max(0, n - "
      "{})",
      space.k - 1);
  working.steps = {fmt::format("({} - {}) / 2", fmt::join(factors, ""), cells),
                   fmt::format("({} - {}) / 2", fmt::join(sums, "*"), cells),
                   fmt::format("({} - {}) / 2", all.digits(), by_moving_sides[0].digits()),
                   (all - by_moving_sides[0]).half().digits()};
  return working;
}

using Point = std::array<int, most_sides>;

// Counts through all points of the given ranges, the first fastest. False after the last.
bool advance(Point& point, const Point& first, const Point& last) {
  for (int side = 0; side < most_sides; ++side) {
    if (point[side]++ < last[side]) return true;
    point[side] = first[side];
  }
  return false;
}

// Into `line`. False if it leaves the space or meets itself.
bool trace_line(const Space& space, Point at, const Point& step, std::vector<std::uint32_t>& line) {
  line.clear();
  while (std::ssize(line) < space.k) {
    std::uint32_t cell = 0;
    for (int side = static_cast<int>(space.sides.size()) - 1; side >= 0; --side) {
      const int length = space.sides[side];
      if (side < static_cast<int>(space.wrap)) at[side] = (at[side] + length) % length;
      if (at[side] < 0 || at[side] >= length) return false;
      cell = cell * length + at[side];
      at[side] += step[side];
    }
    if (!line.empty() && cell == line.front()) return false;
    line.push_back(cell);
  }
  std::ranges::sort(line);
  return true;
}

}  // namespace

std::string size_text(const Space& space) { return fmt::format("{}", fmt::join(space.sides, "x")); }

std::string describe(const Space& space) {
  if (space.wrap == Wrap::none) {
    return fmt::format("A box of {}, {} in a row", size_text(space), with_commas(space.k));
  }
  return fmt::format("A {} of {}", space.wrap == Wrap::both ? "torus" : "cylinder",
                     connectk::describe(BoardSize{space.sides[0], space.sides[1]}, space.k));
}

Working work_out(const Space& space) {
  Working working = space.wrap == Wrap::none ? box_working(space) : wrapped_working(space);
  for (const Part& part : working.parts) working.total += part.lines;
  return working;
}

std::vector<std::vector<std::uint32_t>> enumerate_lines(const Space& space) {
  Point backwards{};
  Point forwards{};
  Point last_cell{};
  for (std::size_t side = 0; side < space.sides.size(); ++side) {
    backwards[side] = -1;
    forwards[side] = 1;
    last_cell[side] = space.sides[side] - 1;
  }
  std::vector<std::vector<std::uint32_t>> lines;
  std::vector<std::uint32_t> line;
  // The steps before the one that stands still are the opposites of those after it.
  for (Point step = backwards; step != Point{}; advance(step, backwards, forwards)) {
    Point start{};
    do {
      if (trace_line(space, start, step, line)) lines.push_back(line);
    } while (advance(start, {}, last_cell));
  }
  std::ranges::sort(lines);
  lines.erase(std::ranges::unique(lines).begin(), lines.end());
  return lines;
}

std::vector<int> coordinates_of(std::uint32_t cell, const Space& space) {
  std::vector<int> coordinates;
  coordinates.reserve(space.sides.size());
  for (const int side : space.sides) {
    coordinates.push_back(static_cast<int>(cell % side) + 1);
    cell /= side;
  }
  return coordinates;
}

}  // namespace connectk::counting
