// Journals as the solver meets them. Kills, damage and recipes are in tests/cli/test_journal.py.
#include "solver/journal/journal.hpp"

#include <connectk/notation.hpp>

#include "solver/journal/frontier.hpp"
#include "solver/search/engine.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/scratch.hpp"
#include "util/text.hpp"

namespace connectk::test {

using solver::Journal;

TEST_CASE("a search that is stopped again and again ends, and records only true bounds") {
  const Scratch folder;
  const Shape shape(6, 6, 4);
  const Game game = parse_moves("34", shape);
  Solver witness(shape, {.memory = 16 << 20, .threads = 1, .plain_ordering = true});
  const Score score = witness.solve(game).bounds.lower;

  // Each run has fresh tables, and too few nodes to finish alone.
  constexpr std::uint64_t turn = 40'000;
  solver::ProbeResult result;
  int runs = 0;
  for (; !result.bound && runs < 50; ++runs) {
    Journal journal(folder.path(), shape);
    result = solver::make_engine(shape, {.memory = 4 << 20, .journal = &journal})
                 ->probe(game, {score, 1, [](std::uint64_t nodes) { return nodes > turn; }});
  }
  CHECK(result.bound == score);
  CHECK(runs > 2);

  int checked = 0;
  for (const auto& [fen, record] : Journal(folder.path(), shape).records()) {
    if (contains(fen, "n")) continue;
    const Score truth = witness.solve(parse_position(fen, shape)).bounds.lower;
    CHECK((record.bounds.lower <= truth && truth <= record.bounds.upper));
    ++checked;
  }
  CHECK(checked > 5);
}

TEST_CASE("a full journal drops its cheapest proofs, and never what was asked for") {
  const Scratch folder;
  const Bounds bounds{Score(0), Score(1)};
  {
    Journal journal(folder.path(), Shape(), 10);
    journal.add(Journal::key_of(Game(Shape())), {bounds, 1});  // The search gets there first.
    journal.add(Game(Shape()), bounds);
    for (std::uint64_t nodes = 1; nodes <= 11; ++nodes) {
      journal.add(std::to_string(nodes), {bounds, nodes});
    }
    CHECK(journal.least_nodes() == 7);
  }
  const Journal journal(folder.path(), Shape());
  CHECK(journal.bounds(Game(Shape())) == bounds);
  CHECK(journal.records().size() == 6);
  CHECK(journal.records().contains("7"));
}

TEST_CASE("solving the open positions in rounds gives the plain search's score") {
  Random random(5);
  int listed = 0;
  for (const Shape shape : {Shape(5, 4, 4), Shape(4, 4, 3), Shape(3, 5, 3), Shape(9, 1, 3)}) {
    for (int tries = 0; tries < 12; ++tries) {
      const auto game = random_open_game(shape, std::max(0, shape.cells() - 11), random);
      if (!game) continue;
      const Scratch folder;
      const bool weak = tries % 2 == 0;
      const int plies = 1 + tries % 3;
      Solver solver(shape, {.memory = 1 << 16, .threads = 1, .journal = folder.path()});
      const auto journal = Journal::open(folder.path(), shape);
      for (int round = 0; round < 1000; ++round) {
        const std::vector<Game> open = open_positions(*journal, *game, plies, weak);
        if (open.empty()) break;
        for (const Game& position : open) solver.solve(position, {.weak = weak});
        listed += static_cast<int>(open.size());
      }
      const Solution solution = solver.solve(*game, {.weak = weak});
      const Score score(grid_of(*game).score());
      CHECK(solution.nodes == 0);
      CHECK(solution.bounds.outcome() == score.outcome());
      CHECK((weak || solution.bounds.score() == score));
    }
  }
  CHECK(listed > 50);
}

}  // namespace connectk::test
