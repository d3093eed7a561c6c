#include <connectk/registry.hpp>

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "agents/built_in_types.hpp"
#include "core/text.hpp"

namespace connectk {
namespace {

template <class Item>
const Item& find_named(const std::vector<Item>& items, std::string_view name,
                       std::string_view kind) {
  std::vector<std::string_view> names;
  for (const Item& item : items) {
    if (item.name == name) return item;
    names.push_back(item.name);
  }
  throw Error(unknown_word(kind, name, names));
}

}  // namespace

const AgentOption& AgentType::option(std::string_view option_name) const {
  return find_named(options, option_name, name + " option");
}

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
  return found.make(AgentSettings(found, spec), shape);
}

}  // namespace connectk
