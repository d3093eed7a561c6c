#include "solver/search/engine.hpp"

#include <cstdlib>
#include <thread>

#include <connectk/notation.hpp>
#include <connectk/solver.hpp>

#include "core/with_geometry.hpp"
#include "solver/data.hpp"
#include "solver/ordering/cell_features.hpp"
#include "solver/ordering/line_features.hpp"
#include "solver/search/direction_lanes.hpp"
#include "solver/search/proof_table.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace connectk::test {

// The signature that `bench` prints is worth comparing between machines only while this holds.
TEST_CASE("vector instructions change neither the answer nor the nodes") {
  Random random(3);
  for (const auto& [shape, plies] : {std::pair{Shape(7, 6, 4), 16},
                                     {Shape(6, 6, 4), 12},
                                     {Shape(9, 7, 4), 40},
                                     {Shape(8, 6, 4), 24},
                                     {Shape(7, 6, 5), 18},
                                     {Shape(8, 7, 5), 34},
                                     {Shape(9, 8, 6), 50}}) {
    const auto plain = solver::make_engine(shape, {.memory = 1 << 20, .unit = VectorUnit::none});
    const auto best = solver::make_engine(shape, {.memory = 1 << 20});
    for (int compared = 0; compared < 5;) {
      const std::optional<Game> game = random_open_game(shape, plies, random);
      if (!game || can_win_at_once(*game)) continue;
      const solver::Probe probe{Score(1), 1, [](std::uint64_t) { return false; }};
      const solver::ProbeResult one = plain->probe(*game, probe);
      const solver::ProbeResult other = best->probe(*game, probe);
      CHECK(one.bound == other.bound);
      CHECK(one.nodes == other.nodes);
      ++compared;
    }
  }
}

TEMPLATE_TEST_CASE("all directions at once find the lines that each finds in turn", "", ConnectFour,
                   AnyConnectFour<2>, AnyGeometry<1>, AnyGeometry<2>) {
  Random random(4);
  for (const Shape shape : {Shape(7, 6, 4), Shape(6, 13, 4), Shape(20, 1, 4), Shape(2, 26, 2),
                            Shape(8, 7, 5), Shape(11, 10, 7)}) {
    if (!TestType::holds(shape)) continue;
    const TestType in_turn(shape);
    const typename solver::GeometryFor<TestType, VectorUnit::avx2>::Type at_once(shape);
    for (int n = 0; n < 300; ++n) {
      typename TestType::Board discs;
      in_turn.all_cells().for_each([&](int bit) {
        if (random.below(8) < n % 8) discs |= TestType::Board::single(bit);
      });
      CHECK(at_once.completing(discs) == in_turn.completing(discs));
      CHECK(at_once.has_line(discs) == in_turn.has_line(discs));
      CHECK(at_once.cells_of_lines(discs) == in_turn.cells_of_lines(discs));
    }
  }
}

TEST_CASE("the shipped weights fit the inputs that the search has") {
  const solver::SearchTraits<ConnectFour, 2> traits(Shape{});
  const auto fits = [&]<class Features>(std::optional<std::string_view> bytes) {
    const auto network = Features::Network::parse(bytes.value_or(""), Features::count(traits));
    return network && network->bytes() == bytes;
  };
  using Traits = std::remove_const_t<decltype(traits)>;
  CHECK(fits.operator()<solver::CellFeatures<Traits>>(solver_data(Shape(), "weights")));
  CHECK(fits.operator()<solver::LineFeatures<Traits>>(solver_data("all.weights")));
}

TEST_CASE("a table under contention returns only what was stored under that key", "[threads]") {
  // Each key has one proof, spelled from the key in every word, so a mixture would show.
  using Table = solver::ProofTable<Bits<1>, 2, 7>;
  const auto proof_of = [](std::uint64_t key) {
    solver::Proof<2> proof{static_cast<int>(key), Bits<2>(key << 8)};
    proof.need.word(1) = key << 8;
    return proof;
  };
  Table table(2);
  std::atomic<int> hits = 0;
  std::atomic<int> wrong = 0;
  const auto hammer = [&](std::uint64_t seed) {
    Random random(seed);
    const Bits<2> all_facts = proof_of(0xff).need;
    for (int n = 0; n < 100'000; ++n) {
      const std::uint64_t key = 1 + random.below(6);
      if (n % 2 == 0) {
        table.at(Bits<1>(key)).store(Player::first, proof_of(key), 0);
      } else if (const auto found = table.at(Bits<1>(key)).find(Player::first, all_facts, 0)) {
        ++hits;
        if (found->bound != proof_of(key).bound || found->need != proof_of(key).need) ++wrong;
      }
    }
  };
  {
    const std::array threads{std::jthread(hammer, 1), std::jthread(hammer, 2),
                             std::jthread(hammer, 3), std::jthread(hammer, 4)};
  }
  CHECK(hits > 1000);
  CHECK(wrong == 0);
}

// CONNECTK_STRESS_POSITIONS=100000 makes a long run of it.
TEST_CASE("many threads on a tiny table agree with one", "[threads]") {
  const char* const wanted = std::getenv("CONNECTK_STRESS_POSITIONS");
  const int positions = wanted ? std::stoi(wanted) : 200;
  const std::vector<std::pair<Shape, int>> cases{
      {{7, 6, 4}, 16}, {{5, 6, 4}, 7}, {{9, 7, 4}, 40}, {{6, 5, 5}, 10}};
  Random random(2);
  for (const auto& [shape, plies] : cases) {
    Solver alone(shape, {.memory = 4 << 20, .threads = 1});
    Solver crowded(shape, {.memory = 64 << 10, .threads = 6});
    for (int compared = 0; compared < positions / std::ssize(cases);) {
      const std::optional<Game> game = random_open_game(shape, plies + random.below(2), random);
      if (!game) continue;
      const Solution expected = alone.solve(*game);
      if (expected.nodes < 100) continue;
      INFO(describe(shape) << ": " << format_moves(game->moves(), shape));
      REQUIRE(crowded.solve(*game).bounds == expected.bounds);
      ++compared;
    }
  }
}

}  // namespace connectk::test
