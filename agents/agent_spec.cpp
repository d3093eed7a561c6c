#include <connectk/registry.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "agents/submission.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

bool names_submission(std::string_view text) {
  const std::size_t colon = text.find(':');
  const bool has_folder = text.find('/') < colon;
  if (lower_case(text).ends_with(".py") || is_archive(text)) {
    return has_folder || colon == std::string_view::npos || !contains(text, "=");
  }
  if (std::error_code unreachable; has_folder) {
    if (!std::filesystem::is_regular_file(text, unreachable)) return true;
    throw Error(
        fmt::format("agent {}: a Kaggle bot is a .py file, a folder or a .tar.gz; for an "
                    "engine, write ugi:command={}",
                    quoted(text), printable(text)));
  }
  // A type keeps its meaning in any working folder.
  if (text.empty() || !has_main_file(text)) return false;
  const AgentRegistry registry;
  return std::ranges::count(registry.types(), text, &AgentType::name) == 0;
}

}  // namespace

AgentSpec parse_agent_spec(std::string_view text) {
  const auto refusal = [text](std::string_view cause) {
    return Error(fmt::format(
        "agent {}: {}; write TYPE or TYPE:key=value,..., as in alphabeta:depth=8,time=1s",
        quoted(text), cause));
  };

  if (names_submission(text)) return {"kaggle", {{"file", {std::string(text)}}}};
  const std::size_t colon = text.find(':');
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
