// Plays random against random with no referee, clock or record, and prints the games a second. It
// is the floor against which scripts/bench-tournament measures the runner.
#include <chrono>
#include <memory>

#include <fmt/core.h>

#include <connectk/registry.hpp>

#include "tools/tool.hpp"
#include "util/quantities.hpp"

namespace connectk::tools {
namespace {

double games_a_second(std::int64_t games) {
  const Game empty;
  const std::unique_ptr<Agent> agent = AgentRegistry().make({"random"}, empty.shape());
  const MoveLimits limits;
  Game game;
  const auto start = std::chrono::steady_clock::now();
  for (std::int64_t seed = 0; seed < games; ++seed) {
    game = empty;
    agent->start_game(seed);
    while (!game.over()) game.play(agent->choose(game, limits).column);
  }
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  return static_cast<double>(games) / time.count();
}

}  // namespace

void run(std::span<const std::string_view> arguments) {
  if (arguments.size() > 1) throw Error("usage: bare_games [GAMES]");
  const auto games = arguments.empty() ? 1'000'000 : parse_integer(arguments[0], 1, 1'000'000'000);
  fmt::print("{:.0f}\n", games_a_second(games));
}

}  // namespace connectk::tools
