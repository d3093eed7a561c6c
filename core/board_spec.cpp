#include "core/board_spec.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>
#include <connectk/shape.hpp>

#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

Range parse_side(std::string_view text, const char* side, int least) {
  try {
    return parse_range(trimmed(text), least, max_counted_side);
  } catch (const Error& error) {
    throw error.at(side);
  }
}

std::vector<std::string_view> split_sides(std::string_view text) {
  constexpr std::array<std::string_view, 3> signs{"x", "X", "×"};
  std::vector<std::string_view> sides;
  for (std::size_t at = 0; at < text.size();) {
    const auto sign =
        std::ranges::find_if(signs, [&](auto each) { return text.substr(at).starts_with(each); });
    if (sign == signs.end()) {
      ++at;
      continue;
    }
    sides.push_back(text.substr(0, at));
    text.remove_prefix(std::exchange(at, 0) + sign->size());
  }
  sides.push_back(text);
  return sides;
}

BoardRange parse_sides(std::string_view text, int least) {
  const std::vector<std::string_view> sides = split_sides(text);
  if (sides.size() == 2) {
    return {parse_side(sides[0], "the width", least), parse_side(sides[1], "the height", least)};
  }
  throw Error(
      fmt::format("expected a board as COLUMNSxROWS, such as 7x6, not {}{}", quoted(text),
                  sides.size() > 2 ? "; a game is played on a flat board, not in a box" : ""));
}

}  // namespace

Range parse_range(std::string_view text, int least, int most) {
  const auto parse_end = [&](std::string_view end) {
    return static_cast<int>(parse_integer(end, least, most));
  };
  const std::size_t dots = text.find("..");
  const int first = parse_end(text.substr(0, dots));
  const int last = dots == std::string_view::npos ? first : parse_end(text.substr(dots + 2));
  if (first > last) {
    throw Error(
        fmt::format("the range {} runs backwards; write {}..{}", quoted(text), last, first));
  }
  return {first, last};
}

BoardRange parse_board_range(std::string_view text) { return parse_sides(text, 1); }

std::vector<Range> parse_box_range(std::string_view text) {
  const std::vector<std::string_view> sides = split_sides(text);
  if (sides.size() <= 2) {
    const auto [widths, heights] = parse_board_range(text);
    return {widths, heights};
  }
  std::vector<Range> ranges;
  ranges.reserve(sides.size());
  for (const std::string_view side : sides) ranges.push_back(parse_side(side, "a side", 1));
  return ranges;
}

BoardRange parse_playable_range(std::string_view text) {
  const auto [widths, heights] = parse_sides(text, 0);
  const Shape smallest(widths.first, heights.first, Shape::min_k);
  const Shape largest(widths.last, heights.last, Shape::min_k);
  return {{smallest.width(), largest.width()}, {smallest.height(), largest.height()}};
}

BoardSize parse_board(std::string_view text) {
  const auto [widths, heights] = parse_board_range(text);
  if (widths.size() > 1 || heights.size() > 1) {
    throw Error(fmt::format("expected one board, such as 7x6, not the range {}", quoted(text)));
  }
  return {widths.first, heights.first};
}

std::string describe(BoardSize size) {
  return fmt::format("{} x {}", counted(size.width, "column"), counted(size.height, "row"));
}

std::string describe(BoardSize size, int k) {
  return fmt::format("{}, {} in a row", describe(size), with_commas(k));
}

}  // namespace connectk
