// The floor of every ranking, and the shortest example of an agent type.
#include <connectk/registry.hpp>

#include "agents/built_in_types.hpp"
#include "agents/column_list.hpp"
#include "util/random.hpp"

namespace connectk {
namespace {

class RandomAgent final : public Agent {
 public:
  void start_game(std::uint64_t seed) override { random_ = Random(seed); }

  Choice choose(const Game& game, const MoveLimits& /*limits*/) override {
    const ColumnList legal(game.shape(), [&](Column column) { return game.can_play(column); });
    return {.column = random_.pick(legal)};
  }

 private:
  Random random_{0};
};

}  // namespace

AgentType random_agent_type() {
  return {
      .name = "random",
      .summary = "Plays any legal move, each as likely as the next.",
      .make = [](const AgentSettings&, Shape) { return std::make_unique<RandomAgent>(); },
      .traits = [](const AgentSettings&) { return AgentTraits{.random = true}; },
  };
}

}  // namespace connectk
