#include "cli/command.hpp"

namespace connectk::cli {

// Weak while the commands are being written: one that has no file yet is left out.
[[gnu::weak]] Command agents_command();
[[gnu::weak]] Command lines_command();
[[gnu::weak]] Command play_command();
[[gnu::weak]] Command solve_command();
[[gnu::weak]] Command tournament_command();

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  for (const auto describe :
       {play_command, solve_command, tournament_command, agents_command, lines_command}) {
    if (describe) commands.push_back(describe());
  }
  return commands;
}

}  // namespace connectk::cli
