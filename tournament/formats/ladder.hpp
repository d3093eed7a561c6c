// A round robin that grows. Every version of an agent is a player of its own, and players and steps
// are only ever added, so each game keeps its id.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tournament/formats/schedule.hpp"

namespace connectk {

inline constexpr const char* ladder_steps_key = "steps";

// "1-3x100 1-2,4x100": the agents of each step, from 1, and the games for each pairing.
std::string format_steps(std::span<const LadderStep> steps);
std::vector<LadderStep> parse_steps(std::string_view text, int agents);

// Has the players that are not retired meet, unless the last step does so already.
void add_ladder_step(Rules& rules);

// Throws an Error if it could be the name of a superseded version.
void check_ladder_name(std::string_view name);

// The name under which it played.
std::string_view plain_name(const PlayerRecord& player);

// Makes way for the next version.
void supersede(PlayerRecord& player);

// A game that was still to be played when one of its agents retired is not played, nor missed.
bool is_cancelled(const Rules& rules, const Schedule& schedule, GameIndex index);
GameIndex cancelled_games(const Rules& rules, const Schedule& schedule, const Results& results);

}  // namespace connectk
