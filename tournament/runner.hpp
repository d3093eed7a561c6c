// Plays a schedule's missing games on several threads, stage by stage, and logs each as it ends.
#pragma once

#include <connectk/registry.hpp>
#include <connectk/tournament.hpp>

#include "tournament/config.hpp"
#include "tournament/game_log.hpp"
#include "tournament/schedule.hpp"

namespace connectk {

// Returns whether the event is finished. The first error on any thread stops all, and is thrown.
bool play_schedule(Schedule& schedule, GameLog& log, const Config& config,
                   const AgentRegistry& registry, const TournamentOptions& options);

}  // namespace connectk
