#include "cli/output/help.hpp"

#include <fmt/core.h>

#include "cli/options/arguments.hpp"
#include "cli/output/console.hpp"

namespace connectk::cli {

std::string program_help(std::span<const Command> commands) {
  std::string text =
      "connectk: play, solve and study connect-k on any board\n\n"
      "Usage: connectk COMMAND [OPTIONS]\n\nCommands:\n";
  for (const Command& command : commands) {
    text += fmt::format("  {:<12}{}\n", command.name, command.summary);
  }
  text += "\nExamples:\n";
  for (const Command& command : commands) {
    text += fmt::format("  connectk {}\n", command.examples.at(0));
  }
  return text + "\n'connectk COMMAND --help' lists a command's options; --version, the version.\n";
}

std::string command_help(const Command& command) {
  constexpr int flag_width = 22;
  std::string text = fmt::format("Usage: connectk {} [OPTIONS]{}{}\n\n{}\n\nOptions:\n",
                                 command.name, command.operands.usage.empty() ? "" : " ",
                                 command.operands.usage, wrapped(command.details));
  for (const Option& option : command.options) {
    text += fmt::format("  {:<{}}{}\n", fmt::format("{} {}", flag_of(option.name), option.value),
                        flag_width - 2, wrapped(option.help, flag_width));
  }
  text += "\nExamples:\n";
  for (const std::string_view example : command.examples) {
    text += fmt::format("  connectk {}\n", example);
  }
  return text;
}

}  // namespace connectk::cli
