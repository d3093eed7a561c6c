#include <connectk/registry.hpp>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "util/text.hpp"

namespace connectk {

AgentSpec parse_agent_spec(std::string_view text) {
  const auto refusal = [text](std::string_view cause) {
    return Error(fmt::format(
        "agent {}: {}; write TYPE or TYPE:key=value,..., as in alphabeta:depth=8,time=1s",
        quoted(text), cause));
  };

  const std::size_t colon = text.find(':');
  if (text.ends_with(".py") && (colon == std::string_view::npos || !contains(text, "="))) {
    return {"kaggle", {{"file", {std::string(text)}}}};
  }
  AgentSpec spec{.type = std::string(trimmed(text.substr(0, colon)))};
  if (spec.type.empty()) throw refusal("the type is missing");
  if (spec.type.find_first_of(",=") != std::string::npos) throw refusal("the colon is missing");
  if (colon == std::string_view::npos) return spec;
  if (spec.type == "level" && !contains(text, "=")) {
    return {spec.type, {{"level", {lower_case(trimmed(text.substr(colon + 1)))}}}};
  }

  for (const std::string_view option : split(text.substr(colon + 1), ',')) {
    const std::size_t equals = option.find('=');
    const std::string_view key = trimmed(option.substr(0, equals));
    if (equals == std::string_view::npos || key.empty()) {
      throw refusal(fmt::format("expected key=value, not {}", quoted(option)));
    }
    spec.options[std::string(key)].emplace_back(trimmed(option.substr(equals + 1)));
  }
  return spec;
}

}  // namespace connectk
