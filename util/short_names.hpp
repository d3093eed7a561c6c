// Names cut down for a narrow column, and still told apart.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace connectk {

// Each name in at most `width` columns of a terminal, with "…" for what is left out. It keeps its
// two ends, and the places where it parts from the others. Names that would still look alike stay
// whole. The names must be printable.
std::vector<std::string> shortened_names(std::span<const std::string> names, int width);

}  // namespace connectk
