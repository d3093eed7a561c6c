// The lines of a drawn grid, told apart so that a reader of files can find where one begins and
// ends. All take normalized() text.
#pragma once

#include <optional>
#include <string_view>

namespace connectk::notation {

struct RowOutline {
  int cells = 0;
  bool numeric = false;  // Its cells are 0, 1 and 2, so that it may be moves instead.
  bool has_gap = false;
};

// Nothing unless every cell is a disc or an empty one.
std::optional<RowOutline> outline_of_row(std::string_view line);

// Such as "+---+---+".
bool is_border(std::string_view line);

// How many columns a line such as "1 2 3 4", "0123" or "a b c d" names, or 0 if it is no such line.
int columns_named(std::string_view line);

}  // namespace connectk::notation
