#include <connectk/registry.hpp>

#include <set>

#include <connectk/notation.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace connectk::test {
namespace {

using namespace std::chrono_literals;

std::unique_ptr<Agent> perfect(Shape shape, const std::string& options = "memory=1M") {
  return AgentRegistry().make(parse_agent_spec("perfect:" + options), shape);
}

std::set<Column> best_columns(const Game& game) {
  Grid grid = grid_of(game);
  const int score = grid.score();
  std::set<Column> best;
  for (const Column column : game.legal_moves()) {
    grid.drop(column.index());
    if (-grid.score() == score) best.insert(column);
    grid.lift(column.index());
  }
  return best;
}

TEST_CASE("perfect plays every best move and no other, by its seed alone") {
  const Shape shape = GENERATE(Shape(), Shape(5, 4, 4), Shape(4, 4, 3), Shape(9, 1, 3));
  const auto agent = perfect(shape);
  const auto timed = perfect(shape, "memory=2M,time=1h,threads=2");
  Random random(1);
  for (int games = 0; games < 15;) {
    const auto game = random_open_game(shape, std::max(0, shape.cells() - 10), random);
    if (!game) continue;
    ++games;
    INFO(describe(shape) << ": " << format_moves(game->moves(), shape));
    const Score score(grid_of(*game).score());
    std::set<Column> played;
    for (int seed = 0; seed < 60; ++seed) {
      agent->start_game(seed);
      timed->start_game(seed);
      const Choice choice = agent->choose(*game, {});
      REQUIRE(choice.proven == score);
      REQUIRE(timed->choose(*game, {}).column == choice.column);
      played.insert(choice.column);
    }
    REQUIRE(played == best_columns(*game));
  }
}

// Of the replies to this move that do not lose at once: the share that let the win go.
double slips_after(const Game& game, Column column) {
  Grid grid = grid_of(game);
  grid.drop(column.index());
  const int cells = game.shape().cells();
  double safe = 0;
  double slips = 0;
  for (int reply = 0; reply < grid.width(); ++reply) {
    if (!grid.has_room(reply)) continue;
    grid.drop(reply);
    const int score = grid.score();
    if (score == 0 || score != (cells + 1 - grid.discs()) / 2) {
      ++safe;
      if (score >= 0) ++slips;
    }
    grid.lift(reply);
  }
  return slips / safe;
}

TEST_CASE("a stubborn perfect takes the longest defence that leaves the most ways to go wrong") {
  Random random(3);
  int choices = 0;
  for (const Shape shape : {Shape(5, 4, 4), Shape(6, 4, 4), Shape(5, 5, 4), Shape(6, 3, 3)}) {
    const auto agent = perfect(shape, "memory=1M,stubborn=true");
    for (const Game& game : random_endgames(shape, 200, random)) {
      if (can_win_at_once(game)) continue;
      INFO(describe(shape) << ": " << format_moves(game.moves(), shape));
      const Choice choice = agent->choose(game, {});
      const Score score(grid_of(game).score());
      const std::set<Column> best = best_columns(game);
      REQUIRE(choice.proven == score);
      REQUIRE(best.contains(choice.column));
      if (score >= Score(0) || score == -Score::win_on_move(game.ply() + 2, shape)) continue;
      std::set<double> shares;
      for (const Column column : best) shares.insert(slips_after(game, column));
      REQUIRE(slips_after(game, choice.column) == *shares.rbegin());
      if (shares.size() > 1) ++choices;
    }
  }
  CHECK(choices >= 5);
}

TEST_CASE("without time, perfect still wins and blocks, and claims nothing that it lacks") {
  const Shape shape(9, 7, 4);
  const auto agent = perfect(shape);
  const MoveLimits limits{.move_time = GENERATE(0ms, 10ms)};
  const Choice opening = agent->choose(Game(shape), limits);
  CHECK(Game(shape).can_play(opening.column));
  CHECK_FALSE(opening.proven);

  const Choice block = agent->choose(parse_moves("15151", shape), limits);
  CHECK(block.column.number() == 1);

  const Choice win = agent->choose(parse_moves("151515", shape), limits);
  CHECK(win.column.number() == 1);
  CHECK(win.proven == Score::win_on_move(7, shape));
}

TEST_CASE("a score that perfect proves against a clock is exact") {
  const Shape shape(5, 4, 4);
  const auto agent = perfect(shape);
  Random random(2);
  for (int round = 0; round < 200; ++round) {
    const auto game = random_open_game(shape, 9 + random.below(11), random);
    if (!game) continue;
    const Choice choice = agent->choose(*game, {.move_time = round % 20 * 5us});
    REQUIRE(game->can_play(choice.column));
    if (!choice.proven) continue;
    REQUIRE(choice.proven->value() == grid_of(*game).score());
    REQUIRE(best_columns(*game).contains(choice.column));
  }
}

}  // namespace
}  // namespace connectk::test
