// When winners are paired with winners, luck in one round is not tested in the next, and the fit
// spreads the agents too far apart. docs/algorithms.md explains the allowance for that.
#pragma once

#include "tournament/stats/ratings.hpp"

namespace connectk {

// By how much each agent's rating is likely to overshoot, in Elo.
Vector overshoot_of(const Ratings& ratings);

}  // namespace connectk
