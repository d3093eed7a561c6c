// The man page and the shells' completions. The build makes them from the commands' own
// descriptions, so they cannot fall behind --help.
#pragma once

#include <span>
#include <string>

#include "cli/command.hpp"

namespace connectk::cli {

std::string man_page(std::span<const Command> commands);

std::string bash_completion(std::span<const Command> commands);
std::string zsh_completion(std::span<const Command> commands);
std::string fish_completion(std::span<const Command> commands);

}  // namespace connectk::cli
