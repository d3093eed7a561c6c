// A tournament's standings, for people and for scripts.
#pragma once

#include <connectk/standings.hpp>

namespace connectk::cli {

// The ranking, the cross table and the notes.
void print_standings(const Standings& standings);

void print_standings_as_json(const Standings& standings);

}  // namespace connectk::cli
