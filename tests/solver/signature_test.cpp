#include <connectk/notation.hpp>

#include "solver/engine.hpp"
#include "tests/support/catch.hpp"

namespace connectk::test {

// The signature that `bench` prints is worth comparing between machines only while this holds.
TEST_CASE("a search takes the same nodes on every vector unit") {
  for (const Game& game : {parse_moves("35333571", Shape()), Game(Shape(5, 5, 4)),
                           Game(Shape(6, 4, 5)), parse_moves("5544", Shape(9, 7, 4))}) {
    const auto nodes_on = [&](solver::VectorUnit unit) {
      const auto enough = [](std::uint64_t nodes) { return nodes > 200'000; };
      const auto engine = solver::make_engine(game.shape(), 4 << 20, unit);
      const solver::Finding finding = engine->probe(game, {Score(0), 1, enough});
      REQUIRE(finding.bound);
      return finding.nodes;
    };
    INFO(describe(game.shape()));
    CHECK(nodes_on(solver::best_vector_unit()) == nodes_on(solver::VectorUnit::none));
  }
}

}  // namespace connectk::test
