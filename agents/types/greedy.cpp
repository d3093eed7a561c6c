// Sees one move ahead for each side, by the referee's own counts of the discs on each line.
#include <connectk/registry.hpp>

#include <algorithm>

#include "agents/built_in_types.hpp"
#include "agents/column_list.hpp"
#include "util/random.hpp"

namespace connectk {
namespace {

// Whether the opponent would complete a line by playing on top of a disc dropped here.
bool gives_a_win(const Game& game, Column column) {
  const Cell above{column.index(), game.height_of(column) + 1};
  return above.row < game.shape().height() &&
         std::ranges::any_of(
             game.lines().through(above),
             [&](LineId line) {
               // A vertical line would hold the dropped disc too.
               return game.lines()[line].direction != Direction::vertical &&
                      game.discs_on(line, opponent(game.to_move())) == game.shape().k() - 1;
             });
}

class GreedyAgent final : public Agent {
 public:
  void start_game(std::uint64_t seed) override { random_ = Random(seed); }

  Choice choose(const Game& game, const MoveLimits& /*limits*/) override {
    const auto legal_if = [&](auto wanted) {
      return ColumnList(game.shape(), [&](Column c) { return game.can_play(c) && wanted(c); });
    };
    const Player me = game.to_move();

    ColumnList best = legal_if([&](Column c) { return game.would_win(c, me); });
    if (!best.empty()) {
      return {.column = random_.pick(best),
              .proven = Score::win_on_move(game.ply() + 1, game.shape())};
    }
    best = legal_if([&](Column c) { return game.would_win(c, opponent(me)); });
    if (best.empty()) best = legal_if([&](Column c) { return !gives_a_win(game, c); });
    if (best.empty()) best = legal_if([](Column) { return true; });
    return {.column = random_.pick(best)};
  }

 private:
  Random random_{0};
};

}  // namespace

AgentType greedy_agent_type() {
  return {
      .name = "greedy",
      .summary = "Wins if it can, else blocks, else plays at random but avoids giving a win.",
      .make = [](const AgentSettings&, Shape) { return std::make_unique<GreedyAgent>(); },
      .traits = [](const AgentSettings&) { return AgentTraits{.random = true}; },
  };
}

}  // namespace connectk
