#include <connectk/solver.hpp>

#include <filesystem>
#include <fstream>
#include <thread>

#include <connectk/notation.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace connectk::test {
namespace {

using namespace std::chrono_literals;

constexpr std::uint64_t small_memory = 4 << 20;

}  // namespace

TEST_CASE("scores, outcomes and columns agree with a plain search") {
  Random random(1);
  int compared = 0;
  for (const Shape shape : awkward_shapes()) {
    Solver solver(shape, {small_memory, 1});
    for (const Game& game : random_endgames(shape, 8, random)) {
      INFO(describe(shape) << ": " << format_moves(game.moves(), shape));
      Grid grid = grid_of(game);
      const Score score(grid.score());
      REQUIRE(solver.solve(game, {.weak = true}).bounds.outcome() == score.outcome());
      REQUIRE(solver.solve(game).bounds.score() == score);

      const Solution each = solver.solve_each_move(game);
      REQUIRE(each.bounds.score() == score);
      for (int column = 0; column < shape.width(); ++column) {
        std::optional<Bounds> expected;
        if (grid.has_room(column)) {
          grid.drop(column);
          expected = -Bounds{Score(grid.score()), Score(grid.score())};
          grid.lift(column);
        }
        REQUIRE(each.columns[column] == expected);
      }
      ++compared;
    }
  }
  CHECK(compared > 150);
}

TEST_CASE("the move that is found is the first in the order that scores enough") {
  Random random(2);
  int found = 0;
  int missed = 0;
  for (const Shape shape : {Shape(7, 6, 4), Shape(5, 5, 4), Shape(3, 3, 3), Shape(6, 5, 5)}) {
    Solver solver(shape, {small_memory, 1});
    for (const Game& game : random_endgames(shape, 20, random)) {
      INFO(describe(shape) << ": " << format_moves(game.moves(), shape));
      std::vector<Column> order;
      for (int index = -1; index <= shape.width(); ++index) order.emplace_back(index);
      random.shuffle(order);
      Grid grid = grid_of(game);
      const Score least(grid.score() + 1 - random.below(3));
      const Solution solution = solver.find_move(game, least, order);
      const auto is_enough = [&](Column column) {
        if (!game.can_play(column)) return false;
        grid.drop(column.index());
        const Score score(-grid.score());
        grid.lift(column.index());
        const std::optional<Bounds> bounds = solution.columns[column.index()];
        REQUIRE((bounds && bounds->lower <= score && score <= bounds->upper));
        REQUIRE((bounds && (bounds->lower >= least || bounds->upper < least)));
        return score >= least;
      };
      ++(std::ranges::any_of(order, is_enough) ? found : missed);
    }
  }
  CHECK(found > 20);
  CHECK(missed > 10);
}

TEST_CASE("the scored positions of twelve shapes hold") {
  int shapes = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(CONNECTK_SOURCE_DIR "/tests/data/positions")) {
    const std::string name = file.path().stem();
    const Shape shape(std::stoi(name), std::stoi(name.substr(name.find('x') + 1)),
                      std::stoi(name.substr(name.find('k') + 1)));
    Solver solver(shape, {small_memory, 1});
    std::ifstream lines(file.path());
    std::string moves;
    for (int score = 0; lines >> moves >> score;) {
      INFO(name << ": " << moves);
      REQUIRE(solver.solve(parse_moves(moves, shape)).bounds.score() == Score(score));
    }
    ++shapes;
  }
  CHECK(shapes == 12);
}

TEST_CASE("a finished game is scored as it ended") {
  Solver solver({}, {small_memory, 1});
  const Game won = parse_moves("1212121", {});
  CHECK(solver.solve(won).bounds.score() == Score(-18));
  const Solution each = solver.solve_each_move(won);
  CHECK(each.bounds.score() == Score(-18));
  CHECK(each.columns == std::vector<std::optional<Bounds>>(7));
}

TEST_CASE("a game of another shape is refused") {
  Solver solver({5, 5, 4}, {small_memory, 1});
  CHECK_THROWS_WITH(solver.solve(Game()), says("this solver is for 5 columns"));
}

TEST_CASE("a stopped solve claims only what it has proven") {
  // The second player wins 8x8 on move 62 (Tromp; Steininger).
  const Shape shape(8, 8, 4);
  Solver solver(shape, {small_memory, 2});
  std::stop_source source;
  const auto stop_now = [&](const Solution&) { source.request_stop(); };
  for (const SolveOptions& options :
       {SolveOptions{.time_limit = 20ms}, {.stop = source.get_token(), .on_progress = stop_now}}) {
    const Solution solution = solver.solve_each_move(Game(shape), options);
    CHECK_FALSE(solution.bounds.outcome());
    CHECK(solution.bounds.lower <= Score(-2));
    CHECK(solution.bounds.upper >= Score(-2));
  }
}

TEST_CASE("threads may share a solver while its tables grow", "[threads]") {
  // The second player wins 6x4 on the last move (Tromp; Steininger).
  const Shape shape(6, 4, 4);
  Solver solver(shape, {64 << 20, 2});
  std::array<Solution, 3> solutions;
  {
    std::vector<std::jthread> callers;
    callers.reserve(solutions.size());
    for (Solution& solution : solutions) {
      callers.emplace_back([&] { solution = solver.solve_each_move(Game(shape)); });
    }
  }
  for (const Solution& solution : solutions) {
    CHECK(solution.bounds.score() == Score(-1));
    CHECK(solution.columns == solutions.front().columns);
  }
}

TEST_CASE("every move of best play keeps the plain search's score, to the end of the game") {
  Random random(9);
  int moves = 0;
  for (const Shape shape : {Shape(7, 6, 4), Shape(5, 4, 4), Shape(4, 4, 3), Shape(10, 2, 4)}) {
    Solver solver(shape, {.memory = 1 << 20, .threads = 1});
    for (int tries = 0; tries < 20; ++tries) {
      std::optional<Game> game = random_open_game(shape, shape.cells() - 9, random);
      if (!game) continue;
      const SolveOptions options{.weak = tries % 3 == 0, .pv = true};
      const Solution solution =
          tries % 2 == 0 ? solver.solve(*game, options) : solver.solve_each_move(*game, options);
      int score = grid_of(*game).score();
      for (const Column move : solution.pv.value_or(std::vector<Column>())) {
        game->play(move);
        score = -score;
        REQUIRE((game->over() ? final_score(*game).value() : grid_of(*game).score()) == score);
        ++moves;
      }
      REQUIRE(game->over());
    }
  }
  CHECK(moves > 100);
}

}  // namespace connectk::test
