// The agents as their callers meet them, judged by the plain grid.
#include <connectk/registry.hpp>

#include <chrono>
#include <ctime>
#include <thread>
#include <utility>

#include <connectk/notation.hpp>
#include <connectk/solver.hpp>

#include "agents/search/lane_board.hpp"
#include "tests/agents/without_moves.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace connectk::test {
namespace {

using namespace std::chrono_literals;

std::unique_ptr<Agent> make(std::string_view spec, Shape shape = {}) {
  return AgentRegistry().make(parse_agent_spec(spec), shape);
}

Game play_game(Agent& first, Agent& second, Shape shape, std::uint64_t seed) {
  first.start_game(Random::derive(seed, 0));
  second.start_game(Random::derive(seed, 1));
  Game game(shape);
  while (!game.over()) game.play((game.ply() % 2 == 0 ? first : second).choose(game, {}).column);
  return game;
}

bool wins_at(const Grid& grid, int column) {
  int row = 0;
  while (grid.at(column, row) != '.') ++row;
  return grid.has_room(column) && grid.in_line(column, row, grid.discs() % 2 == 0 ? 'x' : 'o');
}

// 1 for a move that wins, -1 for one that lets the opponent win at once, else 0.
int merit(Grid& grid, int column) {
  if (wins_at(grid, column)) return 1;
  grid.drop(column);
  bool loses = false;
  for (int reply = 0; reply < grid.width(); ++reply) loses = loses || wins_at(grid, reply);
  grid.lift(column);
  return loses ? -1 : 0;
}

// Checks all that a choice claims, and returns whether it claimed a score.
bool check_claims(const Choice& choice, Grid& grid) {
  const int score = grid.score();
  grid.drop(choice.column.index());
  const int kept = -grid.score();
  grid.lift(choice.column.index());
  if (choice.proven) {
    CHECK(choice.proven->value() == score);
    CHECK(kept == score);
  }
  return choice.proven.has_value();
}

// Time on the processor, which a busy machine does not stretch.
template <class Work>
std::chrono::duration<double> time_spent(Work work) {
  const std::clock_t start = std::clock();
  work();
  return std::chrono::duration<double>(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
}

TEST_CASE("every move is legal, and all but random take wins and shun losses in one") {
  const std::string spec =
      GENERATE("random", "greedy", "alphabeta:nodes=40", "alphabeta:depth=1", "mcts:playouts=1");
  Random random(1);
  for (const Shape shape : awkward_shapes()) {
    INFO(spec << " on " << describe(shape));
    const auto agent = make(spec, shape);
    agent->start_game(random.next());
    Game game(shape);
    Grid grid = grid_of(game);
    while (!game.over()) {
      Column column = agent->choose(game, {}).column;
      REQUIRE(game.can_play(column));
      int best = -1;
      for (const Column other : game.legal_moves())
        best = std::max(best, merit(grid, other.index()));
      if (spec != "random") REQUIRE(merit(grid, column.index()) == best);

      if (random.below(3) == 0) column = random.pick(game.legal_moves());
      game.play(column);
      grid.drop(column.index());
    }
  }
}

TEST_CASE("a proven score is exact and its move keeps it, whatever the limit") {
  const std::vector<std::string> specs{"greedy",
                                       "alphabeta:depth=1",
                                       "alphabeta:depth=3",
                                       "alphabeta:depth=6",
                                       "alphabeta:nodes=60",
                                       "alphabeta:nodes=600",
                                       "alphabeta:nodes=600,finish=false",
                                       "mcts:playouts=30",
                                       "mcts:playouts=2000,memory=64K"};
  const Shape shape = GENERATE(Shape(7, 6, 4), Shape(4, 4, 3), Shape(5, 4, 4), Shape(5, 5, 4),
                               Shape(9, 1, 3), Shape(3, 7, 3), Shape(9, 7, 5), Shape(3, 3, 4));
  std::vector<std::unique_ptr<Agent>> agents(specs.size());
  std::ranges::transform(specs, agents.begin(), [&](auto& spec) { return make(spec, shape); });
  const auto unlimited = make("alphabeta:depth=512", shape);

  Random random(2);
  int claims = 0;
  for (int games = 0; games < 12;) {
    std::optional<Game> game = random_open_game(shape, std::max(0, shape.cells() - 12), random);
    if (!game) continue;
    ++games;
    // Tables and trees carry over from move to move and from game to game, and must do no harm.
    for (Grid grid = grid_of(*game); !game->over();) {
      INFO(describe(shape) << ": " << format_moves(game->moves(), shape));
      for (const auto& agent : agents)
        claims += check_claims(agent->choose(*game, {}), grid) ? 1 : 0;
      CHECK(check_claims(unlimited->choose(*game, {}), grid));

      const Column column =
          std::ranges::max({random.pick(game->legal_moves()), random.pick(game->legal_moves())}, {},
                           [&](Column move) { return merit(grid, move.index()) == 0; });
      game->play(column);
      grid.drop(column.index());
    }
  }
  CHECK(claims > 50);
}

TEST_CASE("a position that is set up gets the same answer as one that is played") {
  const std::string spec =
      GENERATE("alphabeta:depth=4", "alphabeta:nodes=600", "mcts:playouts=300");
  const Shape shape = GENERATE(Shape(), Shape(4, 4, 3), Shape(5, 4, 4));
  const auto agent = make(spec, shape);
  const auto answer = [&](const Game& game) {
    agent->start_game(1);
    return agent->choose(game, {});
  };
  Random random(5);
  for (int games = 0; games < 12;) {
    const std::optional<Game> game = random_open_game(shape, shape.cells() - 10, random);
    if (!game) continue;
    ++games;
    INFO(spec << " on " << describe(shape) << ": " << format_moves(game->moves(), shape));
    const Choice played = answer(*game);
    const Choice set_up = answer(without_moves(*game));
    Grid grid = grid_of(*game);
    check_claims(set_up, grid);
    CHECK(set_up.column == played.column);
    CHECK(set_up.proven == played.proven);
    CHECK(set_up.nodes == played.nodes);
  }
}

TEST_CASE("alphabeta finishes exactly, unless it is given a depth or told not to") {
  const Game game = parse_moves("4444433533355", Shape());
  const Choice choice = make("alphabeta:nodes=50000")->choose(game, {});
  const Solution truth = Solver(Shape(), {.memory = 1 << 20, .threads = 1}).solve_each_move(game);
  CHECK(choice.proven == truth.bounds.score());
  CHECK(truth.columns[choice.column.index()] == truth.bounds);
  CHECK(choice.nodes < 50'000);
  CHECK_FALSE(make("alphabeta:nodes=50000,finish=false")->choose(game, {}).proven);
  CHECK_FALSE(make("alphabeta:depth=7")->choose(game, {}).proven);
}

TEST_CASE("a move that the solver chose does not take the depth of the one that it overruled") {
  const auto [moves, score] = GENERATE(table<std::string, int>({
      {"4414467211527623446277", -2},
      {"2412474371274722276666761455", 5},
  }));
  const Choice choice = make("alphabeta:nodes=1000")->choose(parse_moves(moves, Shape()), {});
  CHECK(choice.proven == Score(score));
  CHECK(choice.estimate == (score > 0 ? 1 : -1));
  CHECK(choice.depth == 0);
}

TEST_CASE("the search and the solver together keep within the nodes") {
  Random random(4);
  for (int nodes = 300; nodes < 3000; nodes += 97) {
    const std::optional<Game> game = random_open_game(Shape(), 14, random);
    if (!game) continue;
    const Choice choice = make("alphabeta:nodes=" + std::to_string(nodes))->choose(*game, {});
    CHECK(std::cmp_less_equal(choice.nodes, nodes));
  }
}

TEST_CASE("where lines are too long to matter yet, neither player seems to be ahead") {
  const Shape shape = GENERATE(Shape(9, 8, 6), Shape(15, 15, 7), Shape(26, 18, 9));
  const auto agent = make("alphabeta:depth=2", shape);
  for (Game game(shape); game.ply() < 8;) {
    const Choice choice = agent->choose(game, {});
    CHECK(std::abs(choice.estimate.value_or(1)) < 0.15);
    game.play(choice.column);
  }
}

TEST_CASE("mcts proves the outcome of a small board, and then stops") {
  Random random(3);
  const Shape shape(4, 4, 3);
  const auto agent = make("mcts:playouts=1000000", shape);
  for (int round = 0; round < 40; ++round) {
    const std::optional<Game> game = random_open_game(shape, 5, random);
    if (!game) continue;
    const Choice choice = agent->choose(*game, {});
    Grid grid = grid_of(*game);
    const Outcome outcome = Score(grid.score()).outcome();
    CHECK(choice.nodes < 1'000'000);
    CHECK((choice.proven ? static_cast<int>(choice.proven->outcome()) : choice.estimate) ==
          static_cast<int>(outcome));
    grid.drop(choice.column.index());
    CHECK(Score(-grid.score()).outcome() == outcome);
  }
}

TEST_CASE("a game depends on its seed, and not on earlier games") {
  const std::string spec =
      GENERATE("random", "greedy", "alphabeta:nodes=2000", "mcts:playouts=100");
  const auto agent = make(spec);
  const auto rival = make("greedy");
  const auto moves = [&](std::uint64_t seed) {
    return format_moves(play_game(*agent, *rival, Shape(), seed).moves(), Shape());
  };
  const std::string once = moves(1);
  CHECK(moves(2) != once);
  CHECK(moves(1) == once);
}

TEST_CASE("a seeded game is the same with every compiler and library") {
  const Game game = play_game(*make("mcts:playouts=500"), *make("alphabeta:depth=5"), Shape(), 1);
  CHECK(format_moves(game.moves(), Shape()) == "433333444447371771776611112222226666555555");
}

TEST_CASE("the searchers keep what they learned until the next game") {
  const auto alphabeta = make("alphabeta:depth=6");
  const std::uint64_t fresh = alphabeta->choose(Game(), {}).nodes;
  CHECK(alphabeta->choose(Game(), {}).nodes < fresh / 2);
  alphabeta->start_game(0);
  CHECK(alphabeta->choose(Game(), {}).nodes == fresh);

  const auto mcts = make("mcts:playouts=200");
  const std::stop_source stopped;
  std::stop_source(stopped).request_stop();
  Game game;
  game.play(mcts->choose(game, {}).column);
  CHECK(mcts->choose(game, {.stop = stopped.get_token()}).estimate);
  mcts->start_game(0);
  CHECK_FALSE(mcts->choose(game, {.stop = stopped.get_token()}).estimate);
}

TEST_CASE("without any limit a searcher does a fixed amount of work") {
  CHECK(make("alphabeta")->choose(Game(), {}).nodes == 100'000);
  CHECK(make("mcts")->choose(Game(), {}).nodes == 10'000);
}

TEST_CASE("the searchers answer in time, even on the largest board") {
  const std::string type = GENERATE("alphabeta", "mcts");
  const Shape shape = GENERATE(Shape(), Shape(26, 18, 5), Shape(26, 18, 18));
  const auto hasty = make(type + ":time=10ms", shape);
  const auto patient = make(type + ":time=1h", shape);
  const Game game(shape);
  const auto answers_soon = [&](Agent& agent, const MoveLimits& limits) {
    return time_spent([&] { REQUIRE(game.can_play(agent.choose(game, limits).column)); }) < 150ms;
  };
  CHECK(answers_soon(*hasty, {}));
  CHECK(answers_soon(*hasty, {.move_time = std::chrono::nanoseconds::max()}));
  CHECK(answers_soon(*patient, {.move_time = 10ms}));
  CHECK(answers_soon(*patient, {.move_time = 0ms}));

  std::stop_source source;
  const std::jthread stopper([&] {
    std::this_thread::sleep_for(10ms);
    source.request_stop();
  });
  CHECK(answers_soon(*patient, {.stop = source.get_token()}));
}

TEST_CASE("each rung of the ladder beats the one below") {
  const auto [strong, weak] = GENERATE(table<std::string, std::string>({
      {"greedy", "random"},
      {"alphabeta:depth=3", "greedy"},
      {"mcts:playouts=100", "greedy"},
  }));
  const Shape shape = GENERATE(Shape(), Shape(9, 7, 5));
  const auto winner = make(strong, shape);
  const auto loser = make(weak, shape);
  int wins = 0;
  for (int seed = 0; seed < 10; ++seed) {
    wins += play_game(*winner, *loser, shape, seed).winner() == Player::first ? 1 : 0;
    wins += play_game(*loser, *winner, shape, seed).winner() == Player::second ? 1 : 0;
  }
  INFO(strong << " against " << weak << " on " << describe(shape));
  CHECK(wins >= 16);
}

}  // namespace
}  // namespace connectk::test
