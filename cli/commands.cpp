#include <algorithm>

#include "cli/command.hpp"
#include "command_list.hpp"

namespace connectk::cli {

#define CONNECTK_DECLARE(name) Command name##_command();
CONNECTK_COMMANDS(CONNECTK_DECLARE)
#undef CONNECTK_DECLARE

std::vector<Command> all_commands() {
#define CONNECTK_DESCRIBE(name) name##_command(),
  std::vector<Command> commands{CONNECTK_COMMANDS(CONNECTK_DESCRIBE)};
#undef CONNECTK_DESCRIBE
  std::ranges::sort(commands, {},
                    [](const Command& command) { return std::pair(command.topic, command.name); });
  return commands;
}

}  // namespace connectk::cli
