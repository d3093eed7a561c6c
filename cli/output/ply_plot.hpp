// The counts of each ply, as an SVG plot.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "counting/position_count.hpp"

namespace connectk::cli {

// There must be a ply. `noun` is what was counted, such as "positions".
std::string plot_plies(Shape shape, std::span<const counting::PlyCount> plies,
                       std::string_view noun);

}  // namespace connectk::cli
