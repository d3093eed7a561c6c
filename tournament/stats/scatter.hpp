// The middle of the ratings' sandwich: how much the likelihood's slope would vary if the event were
// played again from other openings. docs/algorithms.md explains the method.
#pragma once

#include <span>

#include "tournament/stats/samples.hpp"

namespace connectk {

// The pairings are in the order of their Meetings, and `values` are the fitted unknowns.
Matrix scatter_of_games(std::span<const PairingSamples> pairings,
                        std::span<const OpenedPair> shared, const Vector& values);

}  // namespace connectk
