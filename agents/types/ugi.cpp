// The options of an engine in another process.
#include <connectk/registry.hpp>

#include <utility>

#include "agents/built_in_types.hpp"
#include "agents/external/ugi_client.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

std::pair<std::string, std::string> parse_option(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string_view::npos || printable(text) != text) {
    throw Error("ugi option 'options': expected Name=Value, as in Hash=64, not " + quoted(text));
  }
  return {std::string(trimmed(text.substr(0, equals))),
          std::string(trimmed(text.substr(equals + 1)))};
}

external::UgiEngine engine_of(const AgentSettings& settings) {
  external::UgiEngine engine{.launch = {settings.list("command"), settings.folder()},
                             .notation = external::parse_notation(settings.text("notation")),
                             .any_board = settings.boolean("any_board")};
  if (settings.has("depth")) engine.depth = settings.integer("depth");
  if (settings.has("nodes")) engine.nodes = settings.integer("nodes");
  if (settings.has("options")) {
    for (const std::string& text : settings.list("options")) {
      engine.options.push_back(parse_option(text));
    }
  }
  return engine;
}

}  // namespace

AgentType ugi_agent_type() {
  using enum AgentOption::Kind;
  return {
      .name = "ugi",
      .summary =
          "Runs an engine in any language that speaks the Universal Game Interface. It runs "
          "with your rights, in no sandbox.",
      .options = {{.name = "command",
                   .kind = list,
                   .summary = "the program and its arguments",
                   .required = true},
                  {"options", list, "the engine's own options, each as Name=Value"},
                  {.name = "notation",
                   .kind = word,
                   .summary = "how it writes a move: d, d1, 4 or 3",
                   .words = {external::notation_names.begin(), external::notation_names.end()},
                   .default_value = "letters"},
                  {.name = "any_board",
                   .kind = boolean,
                   .summary = "it plays this board, though it lists no options for one",
                   .default_value = "false"},
                  {"depth", integer, "the depth to ask for", 1, Shape::max_bits},
                  {"nodes", integer, "the nodes to ask for", 1, 1e12},
                  external::random_option()},
      .make = [](const AgentSettings& settings,
                 Shape shape) { return external::make_ugi_client(engine_of(settings), shape); },
      .traits =
          [](const AgentSettings& settings) {
            const external::UgiEngine engine = engine_of(settings);
            return AgentTraits{.random = settings.boolean("random"),
                               .needs_clock = !engine.depth && !engine.nodes,
                               .holds_process = true};
          },
  };
}

}  // namespace connectk
