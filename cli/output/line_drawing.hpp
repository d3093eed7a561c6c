// A page that shows a board's lines: one picture for each direction, the sum, and the heat map.
// It is plain SVG, with no styles or scripts, so that word processors take it as browsers do.
#pragma once

#include <string>

#include "counting/line_count.hpp"

namespace connectk::cli {

// On a longer side, the lines and the numbers would be too small to read on a page.
inline constexpr int max_drawn_side = 40;

// Throws an Error that states the limit if a side is too long.
std::string draw_lines(counting::CountedBoard board);

}  // namespace connectk::cli
