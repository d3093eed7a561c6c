// The searchers' parts, and the searchers on geometries that no factory would pick.
#include <connectk/notation.hpp>

#include "agents/search/alphabeta.hpp"
#include "agents/search/mcts.hpp"
#include "core/with_geometry.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace connectk::test {
namespace {

// The moves of a game between the two searchers, each with its nodes and its estimate.
template <class G>
std::vector<std::tuple<int, std::uint64_t, std::optional<double>>> trace(Shape shape) {
  AlphaBeta<G> alphabeta(G(shape), {.depth = 5});
  Mcts<G> mcts(G(shape), {.allowance = {.work = 100}, .exploration = 1, .memory = 1 << 16});
  std::vector<std::tuple<int, std::uint64_t, std::optional<double>>> moves;
  for (Game game(shape); !game.over();) {
    const Choice choice = game.ply() % 2 == 0 ? mcts.choose(game, {}) : alphabeta.choose(game, {});
    moves.emplace_back(choice.column.index(), choice.nodes, choice.estimate);
    game.play(choice.column);
  }
  return moves;
}

TEST_CASE("a search visits the same nodes on every geometry that holds the board") {
  const Shape shape = GENERATE(Shape(), Shape(8, 7, 4), Shape(9, 7, 4), Shape(6, 5, 5));
  const auto expected = trace<AnyGeometry<8>>(shape);
  const auto compare = [&]<class G>() {
    if (G::holds(shape)) CHECK(trace<G>(shape) == expected);
  };
  compare.operator()<ConnectFour>();
  compare.operator()<AnyConnectFour<1>>();
  compare.operator()<AnyConnectFour<2>>();
  compare.operator()<AnyGeometry<1>>();
  compare.operator()<AnyGeometry<2>>();
}

TEST_CASE("the windows' running sum equals a count from scratch") {
  Random random(4);
  for (const Shape shape : awkward_shapes()) {
    Game game(shape);
    LineWindows running(shape, game.lines());
    LineWindows fresh(shape, game.lines());
    while (!game.over()) {
      const Player player = game.to_move();
      const Cell cell = game.play(random.pick(game.legal_moves()));
      const int before = running.lead_of(player);
      const int gain = running.gain(cell, player);
      running.place(cell, player);
      running.lift(cell, player);
      REQUIRE(running.lead_of(player) == before);
      running.place(cell, player);
      fresh.set_to(game);
      REQUIRE(fresh.lead_of(player) == running.lead_of(player));
      REQUIRE(fresh.lead_of(player) == before + gain);
    }
  }
}

TEST_CASE("a threat is worth more on a row that falls to its owner") {
  // The first player's only threat is in column 4, on the second row or the third.
  const auto worth = [](std::string_view moves, Shape shape) {
    const AnyGeometry<1> geometry(shape);
    const Position position(geometry, parse_moves(moves, shape));
    REQUIRE(position.their_threats().count() == 1);
    REQUIRE(position.own_threats().none());
    return -ThreatParity(geometry).lead(position, position.their_threats());
  };
  const std::string_view second_row = "2113263";
  const std::string_view third_row = "21321317273";
  CHECK(worth(third_row, Shape(7, 6, 4)) > worth(second_row, Shape(7, 6, 4)));
  CHECK(worth(third_row, Shape(7, 5, 4)) > worth(second_row, Shape(7, 5, 4)));
  CHECK(worth(third_row, Shape(8, 5, 4)) < worth(second_row, Shape(8, 5, 4)));
}

TEST_CASE("a cleared table stays empty, even when its count of games wraps round") {
  ValueTable<Bits<1>> table(4);
  table.store(Bits<1>(5), {.value = 7});
  REQUIRE(table.find(Bits<1>(5)) != nullptr);
  int found = 0;
  for (int game = 0; game < 70'000; ++game) {
    table.clear();
    found += table.find(Bits<1>(5)) || table.find(Bits<1>()) ? 1 : 0;
  }
  CHECK(found == 0);
}

}  // namespace
}  // namespace connectk::test
