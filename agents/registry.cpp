#include <connectk/registry.hpp>

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "agents/agent_option.hpp"
#include "agents/built_in_types.hpp"
#include "util/text.hpp"

namespace connectk {

AgentRegistry::AgentRegistry() {
#define CONNECTK_ADD(describe) add(describe());
  CONNECTK_AGENT_TYPES(CONNECTK_ADD)
#undef CONNECTK_ADD
}

void AgentRegistry::add(AgentType type) {
  if (type.name.empty() || !type.make) throw Error("an agent type needs a name and a factory");
  if (std::ranges::count(types_, type.name, &AgentType::name) != 0) {
    throw Error(fmt::format("there is already an agent type {}", quoted(type.name)));
  }
  types_.push_back(std::move(type));
}

const AgentType& AgentRegistry::type(std::string_view name) const {
  return find_named(types_, name, "agent type");
}

void AgentRegistry::check(const AgentSpec& spec) const { traits(spec); }

AgentTraits AgentRegistry::traits(const AgentSpec& spec) const {
  const AgentType& found = type(spec.type);
  const AgentSettings settings(found, spec);
  return found.traits ? found.traits(settings) : AgentTraits();
}

std::unique_ptr<Agent> AgentRegistry::make(const AgentSpec& spec, Shape shape) const {
  const AgentType& found = type(spec.type);
  std::unique_ptr<Agent> agent = found.make(AgentSettings(found, spec), shape);
  if (!agent) throw Error(fmt::format("the factory of {} made no agent", quoted(found.name)));
  return agent;
}

}  // namespace connectk
