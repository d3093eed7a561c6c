// The count of lines, worked out as on paper. With m = k - 1, the four directions add up to
//
//   (w - m)h + w(h - m) + 2(w - m)(h - m)  =  4wh - 3mw - 3mh + 2m^2
//
// which is the true count as long as neither bracket is negative. docs/count.md has the derivation.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "counting/line_count.hpp"

namespace connectk::counting {

// The product that counts one direction: "(7 - 3) * 6", or "max(0, 2 - 3) * 6" on a short side.
std::string product_for(CountedBoard board, Direction direction);

// "4wh - 9w - 9h + 18".
std::string polynomial_for(int k);

// Whether both sides are at least k - 1. If not, the value is right only by coincidence.
bool polynomial_holds(CountedBoard board);
std::int64_t polynomial_value(CountedBoard board);

// Equal expressions, from the polynomial to its value by way of the board's numbers.
std::vector<std::string> polynomial_steps(CountedBoard board);

// A sentence a line on why the polynomial does not hold on this board, and what the true count is.
std::string why_polynomial_fails(CountedBoard board);

}  // namespace connectk::counting
