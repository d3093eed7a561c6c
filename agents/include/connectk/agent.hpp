// What a bot is. It is shown the whole game on every move, so undo, openings and resuming need no
// protocol of their own. An agent plays one shape, and is used by one thread at a time.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <stop_token>

#include <connectk/game.hpp>
#include <connectk/score.hpp>

namespace connectk {

struct MoveLimits {
  std::optional<std::chrono::nanoseconds> move_time;
  std::stop_token stop;  // When it fires, the agent answers at once with its best move so far.
};

// A move, with what the agent knows of it. Values are for the player who makes it.
struct Choice {
  Column column;
  std::optional<Score> proven;
  std::optional<double> estimate;  // From -1, a sure loss, to 1, a sure win.
  int depth = 0;
  std::uint64_t nodes = 0;
};

class Agent {
 public:
  virtual ~Agent() = default;

  // Forgets earlier games, so that a game without a clock depends on nothing but this seed.
  virtual void start_game(std::uint64_t seed) = 0;

  // The game has the agent's shape and is not over.
  virtual Choice choose(const Game& game, const MoveLimits& limits) = 0;
};

}  // namespace connectk
