// From finished games to standings, with the notes that a reader needs to trust them.
#pragma once

#include <optional>
#include <span>

#include <connectk/standings.hpp>

#include "core/game_record.hpp"
#include "tournament/formats/schedule.hpp"
#include "tournament/run/results.hpp"
#include "util/json_writer.hpp"

namespace connectk {

// Ratings are rounded to a tenth of a point, and their intervals outwards.
Standings compute_standings(std::span<const PlayerRecord> players, const Results& results,
                            const Ruling& ruling = {}, std::optional<int> anchor = {});

// Adds the fields games, wins, draws and losses.
JsonObject& add_tally(JsonObject& object, const Tally& tally);

}  // namespace connectk
