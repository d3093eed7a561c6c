#include "tournament/config/time_limits.hpp"

#include <fmt/core.h>

#include "util/quantities.hpp"

namespace connectk {
namespace {

std::chrono::nanoseconds parse_duration_or_zero(std::string_view text) {
  return text == "0" || text == "0s" || text == "0ms" ? std::chrono::nanoseconds::zero()
                                                      : parse_duration(text);
}

std::string exactly(std::chrono::duration<double, std::milli> time) {
  return fmt::format("{}ms", time.count());
}

}  // namespace

TimeLimits read_limits(const YamlReader& reader, const YamlNode& map, TimeLimits inherited) {
  TimeLimits limits = inherited;
  const YamlNode* const node = map.find("limits");
  if (!node) return limits;
  reader.expect_map(*node, "{move_time: 100ms}",
                    {"move_time", "overage", "clock", "increment", "margin", "load_time"});
  if (node->find("move_time") || node->find("clock")) {
    limits.move_time = reader.optional(*node, "move_time", parse_duration);
    limits.clock.reset();
    if (const auto time = reader.optional(*node, "clock", parse_duration)) limits.clock = {*time};
  }
  if (limits.clock) {
    reader.update(*node, "increment", parse_duration_or_zero, limits.clock->increment);
    reader.forbid(*node, "overage", "it goes with a 'move_time' alone, and not with a 'clock'");
    limits.overage.reset();
  } else {
    reader.forbid(*node, "increment", "it needs a clock, as in '{clock: 10s, increment: 100ms}'");
    reader.update(*node, "overage", parse_duration_or_zero, limits.overage);
  }
  reader.update(*node, "margin", parse_duration_or_zero, limits.margin);
  reader.update(*node, "load_time", parse_duration, limits.load_time);
  return limits;
}

std::map<std::string, std::string> settings_of(const TimeLimits& limits) {
  std::map<std::string, std::string> settings;
  if (limits.move_time) settings["move_time"] = exactly(*limits.move_time);
  if (limits.overage) settings["overage"] = exactly(*limits.overage);
  if (limits.clock) {
    settings["clock"] = exactly(limits.clock->left);
    settings["increment"] = exactly(limits.clock->increment);
  }
  if (limits.margin != TimeLimits().margin) settings["margin"] = exactly(limits.margin);
  return settings;
}

}  // namespace connectk
