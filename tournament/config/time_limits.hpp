// The time that an agent of an event is given.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>

#include <connectk/agent.hpp>

#include "agents/default_limits.hpp"
#include "tournament/config/yaml_reader.hpp"

namespace connectk {

struct TimeLimits {
  std::optional<std::chrono::nanoseconds> move_time;
  std::optional<GameClock> clock;
  // A bank for each game, from which the time over `move_time` is taken.
  std::optional<std::chrono::nanoseconds> overage;
  std::chrono::nanoseconds margin = default_margin;
  std::chrono::nanoseconds load_time = LoadLimits().time;
};

// From the map's key `limits`. A move time or a clock replaces both of those that are inherited.
TimeLimits read_limits(const YamlReader& reader, const YamlNode& map, TimeLimits inherited);

// As the header of games.jsonl has them. The time to load changes no game, and so is left out.
std::map<std::string, std::string> settings_of(const TimeLimits& limits);

}  // namespace connectk
