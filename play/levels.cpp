#include "play/levels.hpp"

#include <array>
#include <chrono>

#include <connectk/registry.hpp>

namespace connectk::play {
namespace {

// Also bounds the levels of fixed depth, which large boards would slow down.
constexpr std::chrono::milliseconds thinking_time{800};

constexpr std::array all_levels{
    Level{"Random", "any legal move", "random"},
    Level{"Beginner", "takes wins, blocks yours", "greedy"},
    Level{"Careful", "looks 4 moves ahead", "alphabeta:depth=4"},
    Level{"Strong", "looks 8 moves ahead", "alphabeta:depth=8"},
    Level{"Expert", "as far as time allows", "alphabeta"},
};

}  // namespace

std::span<const Level> levels() { return all_levels; }

Choice computer_move(const Level& level, const Game& game, std::uint64_t seed,
                     const std::stop_token& stop) {
  const auto agent = AgentRegistry().make(parse_agent_spec(level.agent), game.shape());
  agent->start_game(seed);
  return agent->choose(game, {.move_time = thinking_time, .stop = stop});
}

Choice hint(const Game& game, std::uint64_t seed, const std::stop_token& stop) {
  return computer_move(all_levels.back(), game, seed, stop);
}

}  // namespace connectk::play
