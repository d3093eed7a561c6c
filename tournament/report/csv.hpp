// standings.csv, for a spreadsheet.
#pragma once

#include <string>

#include <connectk/standings.hpp>

namespace connectk {

std::string format_csv(const Standings& standings);

}  // namespace connectk
