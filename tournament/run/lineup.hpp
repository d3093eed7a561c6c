// Settles who plays, before the first game: tries every agent, leaves out those that fail if the
// config allows it, and fits the rest to the event that the folder already holds.
#pragma once

#include <connectk/registry.hpp>
#include <connectk/tournament.hpp>

#include "tournament/config/config.hpp"

namespace connectk {

// With `move`, each agent must also make a move. One Error lists all that fail, each with its
// cause. In the result, a retired player's entrant has nothing but its name.
Config settle_lineup(Config config, const AgentRegistry& registry, const TournamentOptions& options,
                     bool move);

}  // namespace connectk
