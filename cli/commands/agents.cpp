// connectk agents: the types of agent, and the options that each takes.
#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <connectk/registry.hpp>

#include "cli/options/arguments.hpp"
#include "cli/output/console.hpp"
#include "util/json_writer.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

using Kind = AgentOption::Kind;

std::string_view name_of(Kind kind) {
  switch (kind) {
    case Kind::integer:
      return "integer";
    case Kind::real:
      return "real";
    case Kind::duration:
      return "duration";
    case Kind::size:
      return "size";
    case Kind::boolean:
      return "boolean";
    case Kind::word:
      return "word";
    case Kind::file:
      return "file";
    case Kind::list:
      return "list";
    case Kind::text:
      break;
  }
  return "text";
}

std::string values_of(const AgentOption& option) {
  const auto whole = [](double number) { return static_cast<std::int64_t>(number); };
  switch (option.kind) {
    case Kind::integer:
      return with_commas(whole(option.least)) + " to " + with_commas(whole(option.most));
    case Kind::real:
      return fmt::format("{} to {}", option.least, option.most);
    case Kind::size:
      return format_size(whole(option.least)) + " to " + format_size(whole(option.most));
    case Kind::duration:
      return "such as 250ms or 2s";
    case Kind::boolean:
      return "true or false";
    case Kind::word:
      return fmt::format("{}", fmt::join(option.words, " or "));
    default:
      return std::string(name_of(option.kind));
  }
}

void print_text(const AgentType& type) {
  constexpr int name_width = 13;
  print_line(styled(type.name, Style::bold));
  print_line("  " + wrapped(type.summary, 2));
  for (const AgentOption& option : type.options) {
    std::string notes = values_of(option);
    if (option.default_value) notes += "; default " + *option.default_value;
    if (option.required) notes += "; required";
    print_line(fmt::format("    {:<{}}{}", option.name + ' ', name_width,
                           wrapped(fmt::format("{} ({})", option.summary, notes), 4 + name_width)));
  }
}

JsonObject to_json(const AgentOption& option) {
  JsonObject object;
  object.add("name", option.name).add("kind", name_of(option.kind)).add("summary", option.summary);
  if (option.kind == Kind::integer || option.kind == Kind::size) {
    object.add("least", static_cast<std::int64_t>(option.least));
    object.add("most", static_cast<std::int64_t>(option.most));
  }
  if (option.kind == Kind::real) object.add("least", option.least).add("most", option.most);
  if (option.kind == Kind::word) object.add("words", option.words);
  return object.add("default", option.default_value).add("required", option.required);
}

void print_json(const AgentType& type) {
  std::vector<JsonObject> options(type.options.size());
  std::ranges::transform(type.options, options.begin(), to_json);
  JsonObject object;
  object.add("type", type.name).add("summary", type.summary).add("options", options);
  print_line(object.text());
}

Status run(const Arguments& arguments) {
  const AgentRegistry registry;
  std::span<const AgentType> types = registry.types();
  if (!arguments.operands().empty()) types = {&registry.type(arguments.operands().front()), 1};

  if (arguments.has("json")) {
    for (const AgentType& type : types) print_json(type);
    return Status::done;
  }
  for (const AgentType& type : types) {
    print_text(type);
    print_line();
  }
  print_line("In a tournament's config: {name: deep, type: alphabeta, depth: 8}");
  return Status::done;
}

}  // namespace

extern Command agents_command() {
  return {
      .name = "agents",
      .topic = Topic::bots,
      .summary = "list the types of bot and their options",
      .details = "Shows every type of agent, or only TYPE, with the values that each option takes.",
      .operands = {"[TYPE]", 0, 1},
      .options = {json_option},
      .examples = {"agents", "agents mcts --json"},
      .run = run,
  };
}

}  // namespace connectk::cli
