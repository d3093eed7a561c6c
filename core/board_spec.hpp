// Boards and k as users write them: "7x6", or ranges such as "4..8x4..6" and "3..5". These boards
// need not be playable, since lines are counted on far larger ones.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace connectk {

inline constexpr int max_counted_side = 1'000'000'000;

// Both ends belong to it, and first <= last.
struct Range {
  int first;
  int last;

  std::int64_t size() const { return std::int64_t{last} - first + 1; }
};

struct BoardSize {
  int width;
  int height;
};

struct BoardRange {
  Range widths;
  Range heights;
};

// "5" or "3..5", within the given ends.
Range parse_range(std::string_view text, int least, int most);

// Columns, then x, X or the multiplication sign, then rows.
BoardSize parse_board(std::string_view text);
BoardRange parse_board_range(std::string_view text);

// The same with two sides or more, as in "4x4x4".
std::vector<Range> parse_box_range(std::string_view text);

// Throws an Error that states the limits of play unless every board in the range is within them.
BoardRange parse_playable_range(std::string_view text);

// "7 columns x 6 rows".
std::string describe(BoardSize size);

// "7 columns x 6 rows, 4 in a row".
std::string describe(BoardSize size, int k);

}  // namespace connectk
