#include <set>
#include <stdexcept>

#include <connectk/notation.hpp>

#include "analysis/grading.hpp"
#include "analysis/history.hpp"
#include "analysis/sampler.hpp"
#include "analysis/scorer.hpp"
#include "tests/agents/without_moves.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace connectk::test {
namespace {

using namespace analysis;

// The same for a board and its mirror image.
std::string picture_of(const Grid& grid, int height) {
  std::array<std::string, 2> sides;
  for (int column = 0; column < grid.width(); ++column) {
    for (int row = 0; row < height; ++row) {
      sides[0] += grid.at(column, row);
      sides[1] += grid.at(grid.width() - 1 - column, row);
    }
  }
  return std::min(sides[0], sides[1]);
}

void list_open(Grid& grid, int height, int plies, std::map<std::string, int>& found) {
  if (grid.full() || !grid.winning_cells().empty()) return;
  if (!found.emplace(picture_of(grid, height), grid.discs()).second) return;
  for (int column = 0; column < grid.width() && grid.discs() < plies; ++column) {
    if (!grid.has_room(column)) continue;
    grid.drop(column);
    list_open(grid, height, plies, found);
    grid.lift(column);
  }
}

std::vector<Game> sample(Sampler& sampler, int count) {
  std::vector<Game> games;
  while (std::ssize(games) < count) {
    const std::optional<Game> game = sampler.next();
    if (!game) break;
    games.push_back(*game);
  }
  return games;
}

BotEntry entry_of(const std::string& text) { return {text, parse_agent_spec(text)}; }

TEST_CASE("asked for too many, the sampler gives every open position once") {
  const auto [shape, plies] = GENERATE(table<Shape, Range>({{Shape(3, 3, 3), {0, 8}},
                                                            {Shape(4, 3, 3), {7, 9}},
                                                            {Shape(), {3, 3}},
                                                            {Shape(1, 1, 2), {0, 0}},
                                                            {Shape(3, 3, 2), {7, 8}}}));
  Grid grid(shape.width(), shape.height(), shape.k());
  std::map<std::string, int> open;
  list_open(grid, shape.height(), plies.last, open);
  std::multiset<std::string> expected;
  for (const auto& [picture, discs] : open) {
    if (discs >= plies.first) expected.insert(picture);
  }

  const AgentRegistry registry;
  Sampler sampler({.shape = shape, .plies = plies}, registry, 1, {});
  std::multiset<std::string> given;
  for (const Game& game : sample(sampler, 1'000'000)) {
    given.insert(picture_of(grid_of(game), shape.height()));
  }
  CHECK(given == expected);
  CHECK(sampler.gave_all());
}

TEST_CASE("the solver's limit falls on a hopeless board, but not for a few hard positions") {
  using namespace std::chrono_literals;
  // Of 10,000 positions, those that are unknown when the nth needs so much time.
  const auto unknown = [](AdaptiveLimit& limit, auto needed) {
    int count = 0;
    for (int n = 0; n < 10'000; ++n) {
      const bool solved = needed(n) <= limit.time();
      solved ? limit.sufficed() : limit.ran_out();
      count += solved ? 0 : 1;
    }
    return count;
  };
  AdaptiveLimit limit;
  CHECK(limit.time() == 8s);
  CHECK(unknown(limit, [](int n) { return n % 500 == 0 ? 60s : 1s; }) == 20);
  CHECK(unknown(limit, [](int n) { return n % 2 == 0 ? 60s : 0s; }) == 5000);
  CHECK(limit.time() == 62'500us);
  CHECK(unknown(limit, [](int) { return 0s; }) == 0);
  CHECK(limit.time() == 8s);
}

TEST_CASE("bots that never vary still give distinct positions, the same on any threads") {
  const AgentRegistry registry;
  const auto moves_with = [&](int threads, std::uint64_t seed) {
    const BotEntry bot = entry_of("alphabeta:depth=1");
    Sampler sampler({.plies = {6, 12}, .seed = seed, .players = {{bot, bot}}}, registry, threads,
                    {});
    std::set<std::string> pictures;
    std::vector<std::string> moves;
    for (const Game& game : sample(sampler, 40)) {
      CHECK((!game.over() && game.ply() >= 6 && game.ply() <= 12));
      pictures.insert(picture_of(grid_of(game), 6));
      moves.push_back(format_position(game));
    }
    CHECK(pictures.size() == 40);
    return moves;
  };
  const std::vector<std::string> alone = moves_with(1, 5);
  CHECK(moves_with(3, 5) == alone);
  CHECK(moves_with(1, 6) != alone);
}

TEST_CASE("a board without its moves gets some that lead to it") {
  Random random(3);
  for (const Shape shape : {Shape(), Shape(9, 7, 5), Shape(1, 9, 2), Shape(15, 15, 5)}) {
    for (int round = 0; round < 20; ++round) {
      const auto game = random_open_game(shape, 1 + random.below(shape.cells() - 1), random);
      if (!game) continue;
      const Game found = with_history(without_moves(*game));
      INFO(format_position(*game));
      CHECK(found.setup().empty());
      CHECK(without_moves(found).setup() == without_moves(*game).setup());
    }
  }
  // The second player's disc is under the first disc of the game.
  const Game impossible = parse_position("7/7/7/7/3r3/3y3", Shape());
  CHECK(with_history(impossible).setup() == impossible.setup());
}

TEST_CASE("intervals are Wilson's") {
  const auto [hits, trials, low, high] =
      GENERATE(table<int, int, double, double>({{81, 263, 0.2553, 0.3662},
                                                {15, 148, 0.0624, 0.1605},
                                                {0, 20, 0, 0.1611},
                                                {29, 29, 0.8830, 1}}));
  const Share share = share_of(hits, trials).value_or(Share{});
  CHECK_THAT(share.low, Catch::Matchers::WithinAbs(low, 0.00006));
  CHECK_THAT(share.high, Catch::Matchers::WithinAbs(high, 0.00006));
  CHECK(!share_of(0, 0));
}

// Throws after one move, plays off the board after two, and otherwise takes the first column.
class Unsteady final : public Agent {
 public:
  void start_game(std::uint64_t /*seed*/) override {}
  Choice choose(const Game& game, const MoveLimits& /*limits*/) override {
    if (game.ply() == 1) throw std::runtime_error("slipped");
    return {Column(game.ply() == 2 ? 9 : 0)};
  }
};

TEST_CASE("a built-in agent's faults are counted against it, and grading goes on") {
  AgentRegistry registry;
  registry.add({.name = "unsteady",
                .make = [](const AgentSettings&, Shape) { return std::make_unique<Unsteady>(); }});
  const Shape shape(3, 3, 3);
  const std::vector<ScoredPosition> positions{{parse_moves("1", shape), {0, 0, 0}},
                                              {parse_moves("12", shape), {0, 0, -1}},
                                              {parse_moves("123", shape), {0, 1, 1}},
                                              {parse_moves("1231", shape), {-1, 1, -2}},
                                              {parse_moves("222", shape), {1, {}, 2}}};
  std::vector<Bot> bots;
  bots.emplace_back(entry_of("unsteady"), shape, registry, std::stop_token());
  const Grade grade =
      grade_of(positions, ask_bots(bots, positions, 1, {}, [](std::int64_t) {}), {2, 0, 1});

  using Places = std::vector<std::size_t>;
  CHECK(grade.forfeits == std::array{Places{}, Places{1}, Places{0}});
  CHECK(grade.mistakes == Places{3, 2});
  CHECK(grade.whole.unknown == 3);
  CHECK(grade.whole.all.positions == 5);
  CHECK(grade.whole.all.good == 1);
  CHECK(grade.whole.all.perfect == 0);
  CHECK(grade.whole.critical.positions == 3);
  CHECK(grade.by_stage[1].all.positions == 3);
  CHECK_THAT(grade.whole.all.random_good, Catch::Matchers::WithinAbs(2 + 5.0 / 3, 1e-9));
  CHECK_THAT(grade.whole.all.random_perfect, Catch::Matchers::WithinAbs(1.5 + 5.0 / 3, 1e-9));
}

}  // namespace
}  // namespace connectk::test
