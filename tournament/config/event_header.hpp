// The header of games.jsonl holds all of a config that affects play, so that a later run can tell
// whether it is the same event.
#pragma once

#include <optional>
#include <string>

#include "core/game_record.hpp"
#include "tournament/config/config.hpp"

namespace connectk {

GamesHeader header_of(const Config& config);

// Such as "'seed' was 1 and is now 2". A new name, more rounds, more games where pairings do not
// depend on results, or a ladder's further steps, leave every earlier game as it is, so they are no
// conflict.
std::optional<std::string> find_conflict(const GamesHeader& earlier, const GamesHeader& now);

}  // namespace connectk
