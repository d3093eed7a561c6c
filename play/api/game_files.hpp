// What people bring to the analysis board and take away from it: any file of games, one in the
// format of a tournament's games.jsonl, and links. A "saved game" in a request or a reply is a
// position with its names, its opening, and the line of the file that it came from, if any.
#pragma once

#include <stop_token>
#include <string>

#include <connectk/game.hpp>

#include "core/game_record.hpp"
#include "util/json_fields.hpp"
#include "util/json_writer.hpp"

namespace connectk::play {

// Of the request's saved game, whose position is `game`. While it has the moves of the line that it
// came from, nothing of that is lost.
GameRecord read_record(const Fields& request, const Game& game);

// The text of a file with this one game, and a name for it.
JsonObject save_game(const Fields& request);

// The file's first games by their ids, how many it has, and a note on each bad line. Throws an
// Error if it has no game.
JsonObject open_games(const std::string& text, const std::stop_token& stop);

// The parameters of a link to the position after "ply" moves, and of one to the whole game.
JsonObject share_game(const Fields& request);

// The saved game that the parameters of a link give. Others than ours are passed over.
JsonObject follow_link(const Fields& parameters);

}  // namespace connectk::play
