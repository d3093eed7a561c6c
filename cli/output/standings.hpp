// A tournament's standings, for people.
#pragma once

#include <string>

#include <connectk/standings.hpp>

namespace connectk::cli {

// "61.5%". Only all and none are shown as 100% and 0%.
std::string format_share(double share);

// "34-5-21", or a dot for no games.
std::string format_tally(const Tally& tally);

// The ranking, the cross table and the notes.
void print_standings(const Standings& standings);

}  // namespace connectk::cli
