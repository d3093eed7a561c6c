// A whole session, from the player's name to the last game, in the same words and order on every
// terminal front end.
#pragma once

#include <cstdint>
#include <vector>

#include <connectk/shape.hpp>

#include "play/session/session.hpp"
#include "play/terminal/front_end.hpp"

namespace connectk::play {

// Returns the tallies, the host's first, however early the person leaves.
std::vector<Tally> converse(FrontEnd& front_end, Shape shape, std::uint64_t seed);

}  // namespace connectk::play
