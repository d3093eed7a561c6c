// Plays random against random with no referee, clock or record, and prints the games a second. It
// is the floor against which scripts/bench-tournament measures the runner.
#include <chrono>
#include <cstdio>
#include <exception>
#include <memory>

#include <fmt/core.h>

#include <connectk/registry.hpp>

#include "core/quantities.hpp"

namespace connectk {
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
}  // namespace connectk

int main(int count, char** words) try {
  const auto games = connectk::parse_integer(count > 1 ? words[1] : "1000000", 1, 1'000'000'000);
  fmt::print("{:.0f}\n", connectk::games_a_second(games));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "bare_games: %s\n", error.what());
  return 2;
}
