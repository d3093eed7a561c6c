// An agent for one board, fixed at compile time, entered in a tournament against connectk's own.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <limits>
#include <memory>

#include <connectk/position.hpp>
#include <connectk/tournament.hpp>

namespace {

using namespace connectk;

using FiveInARow = Geometry<9, 6, 5>;
constexpr FiveInARow geometry;
static_assert(geometry.lines().size() == 68);

// Wins if it can, and else makes the most threats that it safely can, as near the centre as may be.
class ThreatMaker final : public Agent {
 public:
  void start_game(std::uint64_t /*seed*/) override {}

  Choice choose(const Game& game, const MoveLimits& /*limits*/) override {
    const Position position(geometry, game);
    const auto worth = [&](Column column) {
      const FiveInARow::Board move = position.landing(column);
      if (position.winning_moves().contains(move)) return std::numeric_limits<int>::max();
      if (!position.safe_moves().contains(move)) return std::numeric_limits<int>::min();
      const int off_centre = std::abs(column.index() - geometry.width() / 2);
      return geometry.width() * position.threats_of(position.own() | move).count() - off_centre;
    };
    return {.column = std::ranges::max(game.legal_moves(), {}, worth)};
  }
};

std::unique_ptr<Agent> make_threat_maker(const AgentSettings& /*settings*/, Shape shape) {
  if (!FiveInARow::holds(shape)) throw Error("threats plays only on 9x6 with k = 5");
  return std::make_unique<ThreatMaker>();
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw Error("usage: own_agent CONFIG DIR");
  AgentRegistry registry;
  registry.add({.name = "threats", .summary = "Makes threats.", .make = make_threat_maker});

  const TournamentRun run = Tournament(argv[1], registry).run({.folder = argv[2]});
  for (const Standing& agent : run.standings.agents) {
    std::cout << agent.name << ": " << agent.total.points() << " points from "
              << agent.total.games() << " games\n";
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
