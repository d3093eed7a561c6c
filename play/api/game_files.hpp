// What people bring to the analysis board and take away from it: any file of games, and one in the
// format of a tournament's games.jsonl.
#pragma once

#include <stop_token>
#include <string>

#include <connectk/game.hpp>
#include <connectk/notation.hpp>

#include "util/json_writer.hpp"

namespace connectk::play {

// The text of a file with this one game, and a name for it.
JsonObject save_game(const Game& game, const std::string& first, const std::string& second);

// The file's first games, how many it has, and a note on each bad line. Throws an Error if it has
// no game.
JsonObject open_games(const std::string& text, const std::stop_token& stop);

}  // namespace connectk::play
