// The playable boards that --board and -k name, when each may be a range.
#pragma once

#include <vector>

#include <connectk/shape.hpp>

#include "cli/options/arguments.hpp"

namespace connectk::cli {

inline constexpr Option boards_option{"board", "WxH",
                                      "columns x rows (default 7x6), or ranges such as 4..6x4..5"};
inline constexpr Option ks_option{"k", "K",
                                  "discs in a row that win (default 4), or a range such as 3..5"};

// By k, then width, then height. Throws an Error if there are too many for one run.
std::vector<Shape> shapes_of(const Arguments& arguments);

// Whether either was written as a range, even one of a single value.
bool has_ranges(const Arguments& arguments);

}  // namespace connectk::cli
