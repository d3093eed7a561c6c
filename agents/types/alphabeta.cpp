// The options of the depth-first searcher.
#include <connectk/registry.hpp>

#include <utility>

#include "agents/built_in_types.hpp"
#include "agents/search/alphabeta.hpp"
#include "core/with_geometry.hpp"

namespace connectk {
namespace {

bool needs_clock(const AgentSettings& settings) {
  return !settings.has("depth") && !settings.has("nodes") && !settings.has("time");
}

std::unique_ptr<Agent> make(const AgentSettings& settings, Shape shape) {
  AlphaBetaOptions options;
  if (settings.has("depth")) options.depth = static_cast<int>(settings.integer("depth"));
  if (settings.has("nodes")) options.allowance.work = settings.integer("nodes");
  if (settings.has("time")) options.allowance.time = settings.duration("time");
  if (needs_clock(settings)) options.allowance.work_without_clock = 100'000;
  return with_geometry(shape, [&]<class G>(G geometry) -> std::unique_ptr<Agent> {
    return std::make_unique<AlphaBeta<G>>(std::move(geometry), options);
  });
}

}  // namespace

AgentType alphabeta_agent_type() {
  using enum AgentOption::Kind;
  return {
      .name = "alphabeta",
      .summary =
          "Searches ever deeper, and weighs open lines and odd and even threats. It stops at the "
          "first limit that it reaches; with none, and no clock, at 100,000 nodes.",
      .options = {{"depth", integer, "moves to look ahead, besides forced ones", 1,
                   Shape::max_bits},
                  {"nodes", integer, "positions to visit for a move", 1, 1e12},
                  {"time", duration, "time to think for a move"}},
      .make = make,
      .traits =
          [](const AgentSettings& settings) {
            return AgentTraits{.needs_clock = needs_clock(settings)};
          },
  };
}

}  // namespace connectk
