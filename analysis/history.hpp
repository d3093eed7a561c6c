// Finds moves that lead to a board which came without them.
#pragma once

#include <connectk/game.hpp>

namespace connectk::analysis {

// The same position, played from the empty board. If no order of moves reaches it, or a short
// search finds none, it is the game as it was given. The game must not be over.
Game with_history(const Game& game);

}  // namespace connectk::analysis
