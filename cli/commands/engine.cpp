// connectk engine: serves an agent over UGI.
#include <optional>
#include <string>

#include <connectk/registry.hpp>

#include "agents/external/ugi_server.hpp"
#include "cli/options/arguments.hpp"
#include "cli/output/console.hpp"
#include "util/line_reader.hpp"
#include "util/quantities.hpp"

namespace connectk::cli {
namespace {

Status run(const Arguments& arguments) {
  const std::string& agent = arguments.operands().front();
  external::UgiService service{
      .name = "connectk " + agent, .agent = parse_agent_spec(agent), .shape = arguments.shape()};
  service.notation =
      arguments.parsed("notation", external::parse_notation).value_or(service.notation);
  service.seed = arguments.parsed("seed", parse_seed).value_or(service.seed);

  const AgentRegistry registry;
  registry.check(service.agent);
  if (input_is_terminal()) report("reading UGI commands; try 'ugi', 'go movetime 500' or 'quit'");
  LineReader input(std::nullopt);
  external::serve_ugi(service, registry, input, [](std::string_view lines) {
    print(lines);
    flush_output();
  });
  return Status::done;
}

}  // namespace

extern Command engine_command() {
  return {
      .name = "engine",
      .topic = Topic::bots,
      .summary = "serve a bot to another runner, as a UGI engine",
      .details =
          "Speaks the Universal Game Interface on standard input and output. AGENT is TYPE, "
          "TYPE:key=value,... or a Kaggle bot's file, folder or archive; see 'connectk agents'. "
          "The runner may change the options below by setoption.",
      .operands = {"AGENT", 1, 1},
      .options = {board_option,
                  k_option,
                  {"notation", "NAME", "letters (default), squares, one-based or zero-based"},
                  {"seed", "N", "for an agent that plays by chance (default 1)"}},
      .examples = {"engine perfect", "engine alphabeta:depth=8 --board 9x7", "engine my_bot.py"},
      .run = run,
  };
}

}  // namespace connectk::cli
