// Each tool is one source file that defines run(). They share the main() that calls it.
#pragma once

#include <span>
#include <string_view>

namespace connectk::tools {

// The arguments come without the tool's name. What it throws is printed, and sets the exit status.
void run(std::span<const std::string_view> arguments);

}  // namespace connectk::tools
