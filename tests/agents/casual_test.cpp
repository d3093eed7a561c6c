#include <chrono>
#include <set>
#include <string>

#include <connectk/notation.hpp>
#include <connectk/registry.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace connectk {
namespace {

Column move_of(const std::string& options, const Game& game, std::uint64_t seed) {
  static const AgentRegistry registry;
  const auto agent = registry.make(parse_agent_spec("casual:" + options), game.shape());
  agent->start_game(seed);
  return agent->choose(game, {}).column;
}

// Out of 200 seeds.
int times_played(const std::string& options, std::string_view moves, const std::set<int>& numbers) {
  const Game game = parse_moves(moves, {});
  int times = 0;
  for (int seed = 0; seed < 200; ++seed) {
    if (numbers.contains(move_of(options, game, seed).number())) ++times;
  }
  return times;
}

}  // namespace

TEST_CASE("casual misses diagonals most and stacks least, but never its own win") {
  const std::string careless = "depth=1,overlook=0.6,noise=1000";
  const int stack = times_played(careless, "12121", {1});
  const int row = times_played(careless, "11223", {4});
  const int diagonal = times_played(careless, "64425136566", {5});
  CHECK(stack > row);
  CHECK(row > diagonal);
  CHECK(times_played("depth=1,overlook=0,noise=1000", "11223", {4}) == 200);
  CHECK(times_played("depth=1,overlook=1,noise=1000", "121212", {1}) == 200);
}

TEST_CASE("casual sees a trap only if it looks far enough") {
  CHECK(times_played("depth=2,overlook=0,noise=1000", "334", {2, 5}) < 100);
  CHECK(times_played("depth=3,overlook=0,noise=1000", "334", {2, 5}) == 200);
}

TEST_CASE(
    "casual takes the quickest win and the longest defence that it sees, whatever its noise") {
  Random random(3);
  for (const Shape shape : {Shape(4, 4, 3), Shape(5, 3, 3), Shape(4, 4, 4), Shape(9, 1, 3)}) {
    for (int n = 0; n < 40; ++n) {
      const auto game = test::random_open_game(shape, shape.cells() - 9 + n % 4, random);
      if (!game) continue;
      test::Grid grid = test::grid_of(*game);
      const int best = grid.score();
      grid.drop(move_of("depth=9,overlook=0,noise=10000", *game, n).index());
      CHECK(-grid.score() == best);
    }
  }
}

TEST_CASE("with insight, casual plays a best move that it could not have worked out") {
  Random random(4);
  for (int n = 0; n < 20; ++n) {
    const auto game = test::random_open_game({4, 4, 3}, 3, random);
    if (!game) continue;
    test::Grid grid = test::grid_of(*game);
    const int best = grid.score();
    grid.drop(move_of("depth=1,overlook=1,noise=10000,insight=1", *game, n).index());
    CHECK(-grid.score() == best);
  }
}

TEST_CASE("casual moves legally on every board, also with no time") {
  for (const Shape shape : test::awkward_shapes()) {
    const auto agent = AgentRegistry().make(parse_agent_spec("casual:depth=12"), shape);
    Game game(shape);
    while (!game.over() && game.ply() < 30) {
      const Column column = agent->choose(game, {.move_time = std::chrono::seconds(0)}).column;
      REQUIRE(game.can_play(column));
      game.play(column);
    }
  }
}

}  // namespace connectk
