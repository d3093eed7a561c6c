// Tells a user what a config comes to, and what is doubtful about it, before any game is played.
#pragma once

#include <connectk/tournament.hpp>

#include "tournament/config/config.hpp"

namespace connectk {

TournamentPlan plan_of(const Config& config);

}  // namespace connectk
