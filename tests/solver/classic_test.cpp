#include "solver/classic/classic.hpp"

#include <connectk/notation.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace connectk::test {
namespace {

using namespace std::chrono_literals;
using solver::solve_classic;

constexpr std::uint64_t small_table = 64 << 10;

}  // namespace

TEST_CASE("the classic search agrees with a plain one, even with a table of one bucket") {
  Random random(1);
  int compared = 0;
  for (const Shape shape : awkward_shapes()) {
    for (const Game& game : random_endgames(shape, 8, random)) {
      INFO(describe(shape) << ": " << format_moves(game.moves(), shape));
      const Score score(grid_of(game).score());
      for (const std::uint64_t memory : {std::uint64_t{1}, small_table}) {
        const Bounds bounds = solve_classic(game, memory).bounds;
        REQUIRE(bounds.outcome() == score.outcome());
        REQUIRE((bounds.lower <= score && score <= bounds.upper));
      }
      ++compared;
    }
  }
  CHECK(compared > 150);
}

TEST_CASE("the classic and the tuned search agree on every small shape") {
  Random random(2);
  for (int k = 2; k <= 6; ++k) {
    int searched = 0;
    for (int width = 1; width <= 10; ++width) {
      for (int height = 1; height <= 8; ++height) {
        const Shape shape(width, height, k);
        Solver tuned(shape, {.memory = 1 << 20, .threads = 1, .use_book = false});
        std::vector<Game> games = random_endgames(shape, 10, random, 20);
        if (shape.cells() <= 20 || k == 2) games.emplace_back(shape);
        for (const Game& game : games) {
          INFO(describe(shape) << ": " << format_moves(game.moves(), shape));
          const auto outcome = solve_classic(game, small_table).bounds.outcome();
          REQUIRE(outcome);
          REQUIRE(tuned.solve(game, {.weak = true}).bounds.outcome() == outcome);
          searched += can_win_at_once(game) ? 0 : 1;
        }
      }
    }
    INFO("k = " << k);
    CHECK(searched > 100);
  }
}

// The outcome is from John Tromp's Fhourstones.
TEST_CASE("the classic search solves Fhourstones' first input, the same way each time") {
  const Game game = parse_moves("45461667", Shape());
  const Solution solution = solve_classic(game, small_table);
  CHECK(solution.bounds.outcome() == Outcome::win);
  CHECK(solve_classic(game, small_table).nodes == solution.nodes);
}

TEST_CASE("the classic search scores a finished game") {
  CHECK(solve_classic(parse_moves("1212121", Shape()), small_table).bounds.score() == Score(-18));
  CHECK(solve_classic(parse_moves("12", Shape(2, 1, 2)), small_table).bounds.score() == Score(0));
}

TEST_CASE("a classic search that is stopped claims nothing") {
  const Game game(Shape(9, 8, 4));
  CHECK_FALSE(solve_classic(game, small_table, {.time_limit = 10ms}).bounds.outcome());

  std::stop_source stop;
  std::uint64_t reported = 0;
  const auto stop_at_once = [&](const Solution& so_far) {
    reported = so_far.nodes;
    stop.request_stop();
  };
  const Solution solution =
      solve_classic(game, small_table, {.stop = stop.get_token(), .on_progress = stop_at_once});
  CHECK_FALSE(solution.bounds.outcome());
  CHECK((reported > 0 && solution.nodes >= reported));
}

}  // namespace connectk::test
