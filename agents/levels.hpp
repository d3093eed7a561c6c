// The computer's levels, for every front end. Thinking keeps no state between moves,
// so it can run on a copy of the game in any thread.
#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <stop_token>
#include <string_view>

#include <connectk/agent.hpp>
#include <connectk/game.hpp>

namespace connectk {

// For a move at any level, on any board.
inline constexpr std::chrono::milliseconds thinking_time{800};

struct Level {
  std::string_view name;
  std::string_view summary;  // How it plays, in a few words.
  std::string_view agent;    // As `connectk agents` describes it.
};

// From the weakest, which plays random legal moves, upwards. configs/levels.yaml has the same list.
std::span<const Level> levels();

// Takes under a second, and answers at once on a stop. The game must not be over.
Choice computer_move(const Level& level, const Game& game, std::uint64_t seed,
                     const std::stop_token& stop);

}  // namespace connectk
