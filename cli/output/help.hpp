// The text of --help, made from the commands' own descriptions.
#pragma once

#include <span>
#include <string>

#include "cli/command.hpp"

namespace connectk::cli {

std::string program_help(std::span<const Command> commands);
std::string command_help(const Command& command);

}  // namespace connectk::cli
