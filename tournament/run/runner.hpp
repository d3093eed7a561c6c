// Plays a schedule's missing games on several threads, stage by stage, and logs each as it ends.
#pragma once

#include <optional>

#include <connectk/registry.hpp>
#include <connectk/tournament.hpp>

#include "tournament/config/config.hpp"
#include "tournament/formats/schedule.hpp"
#include "tournament/run/game_log.hpp"

namespace connectk {

std::int64_t played_in(Shard shard, const Results& results);

// The games at a time for which the limit on open files has room. Nothing if no agent needs any.
std::optional<int> most_concurrency(const Config& config);

// Returns whether the event, or its shard, is finished. The first error on any thread stops all,
// and is thrown.
bool play_schedule(Schedule& schedule, GameLog& log, const Config& config,
                   const AgentRegistry& registry, const TournamentOptions& options);

}  // namespace connectk
