// A whole session, from the player's name to the last game, in the same words and order on every
// terminal front end.
#pragma once

#include <cstdint>
#include <vector>

#include "play/session/offer.hpp"
#include "play/session/session.hpp"
#include "play/terminal/front_end.hpp"

namespace connectk::play {

// Returns the tallies, the host's first, however early the person leaves.
std::vector<Tally> converse(FrontEnd& front_end, const Offer& offer, std::uint64_t seed);

}  // namespace connectk::play
