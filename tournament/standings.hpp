// From finished games to standings, and from those to standings.csv.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include <connectk/standings.hpp>

#include "core/game_record.hpp"
#include "core/json_writer.hpp"
#include "tournament/results.hpp"
#include "tournament/schedule.hpp"

namespace connectk {

// Ratings are rounded to a tenth of a point, and their intervals outwards.
Standings compute_standings(std::span<const PlayerRecord> players, const Results& results,
                            const Ruling& ruling = {});

// "logs/3-deep.log", within the folder of results, for the agent with the number 2.
std::string forfeit_log_name(int agent, std::string_view name);

std::string format_csv(const Standings& standings);

// Adds the fields games, wins, draws and losses.
JsonObject& add_tally(JsonObject& object, const Tally& tally);

}  // namespace connectk
