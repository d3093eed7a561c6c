#include "agents/levels.hpp"

#include <array>

#include <connectk/registry.hpp>

namespace connectk {
namespace {

constexpr std::array all_levels{
    Level{"Random", "any legal move", "random"},
    Level{"Beginner", "often misses your threats", "casual:depth=1,overlook=0.9,noise=1000"},
    Level{"Learner", "misses many diagonals", "casual:depth=1,overlook=0.6,noise=150"},
    Level{"Casual", "blocks most lines, falls into traps", "casual:depth=2,overlook=0.4,noise=70"},
    Level{"Careful", "sets traps, and sees most of yours", "casual:depth=3,overlook=0.25,noise=40"},
    Level{"Strong", "plans ahead, and seldom slips", "casual:depth=6,overlook=0.07,noise=20"},
    Level{"Expert", "plans far ahead, and sees every line",
          "casual:depth=7,overlook=0,noise=15,insight=0.4"},
    Level{"Master", "knows the best move in most positions",
          "casual:depth=7,overlook=0,noise=15,insight=0.8"},
    Level{"Champion", "perfect on the standard board", "perfect:stubborn=true"},
};

}  // namespace

std::span<const Level> levels() { return all_levels; }

Choice computer_move(const Level& level, const Game& game, std::uint64_t seed,
                     const std::stop_token& stop) {
  const auto agent = AgentRegistry().make(parse_agent_spec(level.agent), game.shape());
  agent->start_game(seed);
  return agent->choose(game, {.move_time = thinking_time, .stop = stop});
}

}  // namespace connectk
