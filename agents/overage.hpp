// The bank of time that Kaggle gives a bot for each game, on top of its time for each move.
#pragma once

#include <algorithm>
#include <chrono>
#include <optional>

#include <connectk/agent.hpp>

namespace connectk {

// After a move. What the bank cannot pay comes out of the margin, or a bot with an empty bank could
// still overrun on every move.
inline void draw_overage(MoveLimits& limits, std::chrono::nanoseconds time) {
  if (!limits.overage || !limits.move_time || time <= *limits.move_time) return;
  const std::chrono::nanoseconds over = time - *limits.move_time;
  const std::chrono::nanoseconds paid = std::min(over, *limits.overage);
  *limits.overage -= paid;
  limits.margin -= std::min(over - paid, limits.margin);
}

// A bot may spend its whole bank on loading.
inline std::chrono::nanoseconds time_to_load(std::chrono::nanoseconds load_time,
                                             const MoveLimits& limits) {
  if (!limits.overage || !limits.move_time) return load_time;
  return std::max(load_time, *limits.move_time + *limits.overage + limits.margin);
}

}  // namespace connectk
