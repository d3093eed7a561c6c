// The options of the Monte Carlo searcher.
#include <connectk/registry.hpp>

#include <utility>

#include "agents/built_in_types.hpp"
#include "agents/search/mcts.hpp"
#include "core/with_geometry.hpp"

namespace connectk {
namespace {

bool needs_clock(const AgentSettings& settings) {
  return !settings.has("playouts") && !settings.has("time");
}

std::unique_ptr<Agent> make(const AgentSettings& settings, Shape shape) {
  MctsOptions options{.exploration = settings.real("exploration"),
                      .memory = settings.size("memory")};
  if (settings.has("playouts")) options.allowance.work = settings.integer("playouts");
  if (settings.has("time")) options.allowance.time = settings.duration("time");
  if (needs_clock(settings)) options.allowance.work_without_clock = 10'000;
  return with_geometry(shape, [&]<class G>(G geometry) -> std::unique_ptr<Agent> {
    return std::make_unique<Mcts<G>>(std::move(geometry), options);
  });
}

}  // namespace

AgentType mcts_agent_type() {
  using enum AgentOption::Kind;
  return {
      .name = "mcts",
      .summary =
          "Grows a tree from random games, and proves wins and losses in it. It stops at the first "
          "limit that it reaches; with none, and no clock, at 10,000 playouts.",
      .options = {{"playouts", integer, "random games to play for a move", 1, 1e9},
                  {"time", duration, "time to think for a move"},
                  {.name = "exploration",
                   .kind = real,
                   .summary = "how keenly it tries moves that look worse",
                   .least = 0,
                   .most = 10,
                   .default_value = "0.7"},
                  {.name = "memory",
                   .kind = size,
                   .summary = "the most that the tree may take",
                   .least = 0x1p16,
                   .most = 0x1p32,
                   .default_value = "64M"}},
      .make = make,
      .traits =
          [](const AgentSettings& settings) {
            return AgentTraits{.random = true, .needs_clock = needs_clock(settings)};
          },
  };
}

}  // namespace connectk
