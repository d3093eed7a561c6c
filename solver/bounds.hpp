// Bounds on a score that need no search, and the ways to combine bounds.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>

#include <connectk/solver.hpp>

namespace connectk::solver {

// Two proofs about one position, as one.
inline Bounds both(Bounds one, Bounds other) {
  return {std::max(one.lower, other.lower), std::min(one.upper, other.upper)};
}

// What two attempts at one position know and cost together.
Solution both(const Solution& earlier, Solution later);

// What a choice between two moves is worth.
inline Bounds better_of(Bounds one, Bounds other) {
  return {std::max(one.lower, other.lower), std::max(one.upper, other.upper)};
}

// Exact for a game that is over, or that the side to move can win at once.
Bounds bounds_without_search(const Game& game);

// One step of minimax, over the children that `find` knows and those decided statically.
Bounds bounds_from_children(Game game,
                            const std::function<std::optional<Score>(const Game&)>& find);

}  // namespace connectk::solver
