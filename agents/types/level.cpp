// A level of the game as an agent, with the same time to think as it has there.
#include <algorithm>

#include <connectk/registry.hpp>

#include "agents/built_in_types.hpp"
#include "agents/levels.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

class LevelAgent final : public Agent {
 public:
  LevelAgent(const Level& level, Shape shape)
      : agent_(AgentRegistry().make(parse_agent_spec(level.agent), shape)) {}

  void start_game(std::uint64_t seed) override { agent_->start_game(seed); }

  Choice choose(const Game& game, const MoveLimits& limits) override {
    MoveLimits own = limits;
    own.move_time =
        std::min<std::chrono::nanoseconds>(limits.move_time.value_or(thinking_time), thinking_time);
    return agent_->choose(game, own);
  }

 private:
  std::unique_ptr<Agent> agent_;
};

}  // namespace

AgentType level_agent_type() {
  std::vector<std::string> names;
  for (const Level& level : levels()) names.push_back(lower_case(level.name));
  return {
      .name = "level",
      .summary = "Plays as a level of the game does. It may be written as in level:strong.",
      .options = {{.name = "level",
                   .kind = AgentOption::Kind::word,
                   .summary = "from the weakest up",
                   .words = names,
                   .required = true}},
      .make =
          [names](const AgentSettings& settings, Shape shape) {
            const auto rank = std::ranges::find(names, settings.text("level")) - names.begin();
            return std::make_unique<LevelAgent>(levels()[rank], shape);
          },
      .traits = [](const AgentSettings&) { return AgentTraits{.random = true}; },
  };
}

}  // namespace connectk
