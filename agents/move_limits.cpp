// How long a move may take, and how long it should.
#include <connectk/agent.hpp>

#include <algorithm>

namespace connectk {

using std::chrono::nanoseconds;

std::optional<nanoseconds> MoveLimits::time_allowed(const Game& game) const {
  const std::optional<GameClock>& clock = clocks[index_of(game.to_move())];
  const std::optional<nanoseconds> most = move_time && overage ? *move_time + *overage : move_time;
  if (!clock) return most;
  return std::min(std::max(clock->left, nanoseconds::zero()), most.value_or(nanoseconds::max()));
}

std::optional<nanoseconds> MoveLimits::time_to_think(const Game& game) const {
  const std::optional<GameClock>& clock = clocks[index_of(game.to_move())];
  if (!clock) return move_time;
  // Games are decided well before the board is full, so the early moves get more than their share.
  const int moves_to_plan_for = (game.shape().cells() - game.ply()) / 3 + 2;
  const nanoseconds left = std::max(clock->left, nanoseconds::zero());
  const nanoseconds share = std::min(left / moves_to_plan_for + clock->increment, left / 2);
  return std::min(share, move_time.value_or(nanoseconds::max()));
}

}  // namespace connectk
