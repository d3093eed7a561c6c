// Counting by holding each ply's positions, to make the next from them.
#pragma once

#include "counting/position_count.hpp"

namespace connectk::counting {

// When it runs out of memory, the last ply reported could be counted but not held for the next.
CountEnd count_by_lists(Shape shape, const CountOptions& options);

}  // namespace connectk::counting
