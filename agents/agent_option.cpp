#include "agents/agent_option.hpp"

#include <limits>
#include <utility>

#include <fmt/core.h>

#include "util/quantities.hpp"

namespace connectk {
namespace {

void check_size(std::string_view text, std::uint64_t least, std::uint64_t most) {
  const std::uint64_t bytes = parse_size(text);
  if (bytes < least || bytes > most) {
    throw Error(fmt::format("expected a size from {} to {}, not {}", format_size(least),
                            format_size(most), quoted(text)));
  }
}

void check_word(std::string_view word, const std::vector<std::string>& words) {
  const std::vector<std::string_view> choices(words.begin(), words.end());
  find_word("value", word, choices);
}

void check_file(const std::filesystem::path& path, bool may_be_folder) {
  std::error_code unreachable;
  if (may_be_folder && std::filesystem::is_directory(path, unreachable)) return;
  if (!std::filesystem::is_regular_file(path, unreachable)) {
    throw Error(fmt::format("there is no file '{}'", printable(path.string())));
  }
}

}  // namespace

bool parse_boolean(std::string_view text) {
  const std::string word = lower_case(text);
  if (word != "true" && word != "false") {
    throw Error(fmt::format("expected true or false, not {}", quoted(text)));
  }
  return word == "true";
}

void check_option(const AgentOption& option, std::span<const std::string> values,
                  const std::filesystem::path& folder) {
  using Kind = AgentOption::Kind;
  if (values.empty()) throw Error("expected a value");
  if (values.size() > 1 && option.kind != Kind::list) {
    throw Error(fmt::format("expected one value, not {}", values.size()));
  }
  const std::string& value = values.front();
  switch (option.kind) {
    case Kind::integer:
      parse_integer(value, static_cast<std::int64_t>(option.least),
                    static_cast<std::int64_t>(option.most));
      break;
    case Kind::real:
      parse_real(value, option.least, option.most);
      break;
    case Kind::duration:
      parse_duration(value);
      break;
    case Kind::size:
      check_size(value, static_cast<std::uint64_t>(option.least),
                 static_cast<std::uint64_t>(option.most));
      break;
    case Kind::boolean:
      parse_boolean(value);
      break;
    case Kind::word:
      check_word(value, option.words);
      break;
    case Kind::file:
      check_file(folder / value, option.may_be_folder);
      break;
    case Kind::text:
    case Kind::list:
      break;
  }
}

AgentSettings::AgentSettings(const AgentType& type, AgentSpec spec) : spec_(std::move(spec)) {
  for (const auto& [name, values] : spec_.options) {
    const AgentOption& option = find_named(type.options, name, type.name + " option");
    try {
      check_option(option, values, spec_.folder);
    } catch (const Error& error) {
      throw error.at(fmt::format("{} option '{}'", type.name, name));
    }
  }
  for (const AgentOption& option : type.options) {
    if (has(option.name)) continue;
    if (option.required) {
      throw Error(
          fmt::format("{} needs the option '{}': {}", type.name, option.name, option.summary));
    }
    if (option.default_value) spec_.options[option.name] = {*option.default_value};
  }
}

std::int64_t AgentSettings::integer(std::string_view name) const {
  using Limits = std::numeric_limits<std::int64_t>;
  return parse_integer(text(name), Limits::min(), Limits::max());
}

double AgentSettings::real(std::string_view name) const {
  using Limits = std::numeric_limits<double>;
  return parse_real(text(name), Limits::lowest(), Limits::max());
}

std::chrono::nanoseconds AgentSettings::duration(std::string_view name) const {
  return parse_duration(text(name));
}

std::uint64_t AgentSettings::size(std::string_view name) const { return parse_size(text(name)); }

bool AgentSettings::boolean(std::string_view name) const { return parse_boolean(text(name)); }

const std::vector<std::string>& AgentSettings::list(std::string_view name) const {
  const auto found = spec_.options.find(name);
  if (found == spec_.options.end()) {
    throw Error(fmt::format("{} was not given the option {}", spec_.type, quoted(name)));
  }
  return found->second;
}

}  // namespace connectk
