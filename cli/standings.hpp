// A tournament's standings, for people and for scripts, and the folder that they go to.
#pragma once

#include <filesystem>
#include <string_view>

#include <connectk/standings.hpp>

namespace connectk::cli {

// The value of --out.
std::filesystem::path parse_folder(std::string_view text);

// The ranking, the cross table and the notes.
void print_standings(const Standings& standings);

void print_standings_as_json(const Standings& standings);

}  // namespace connectk::cli
