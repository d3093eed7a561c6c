// A library's error says what is wrong. The flags that may get past it are added here.
#pragma once

#include <string>

#include <connectk/error.hpp>

#include "cli/command.hpp"

namespace connectk::cli {

// "column 0 does not exist; ... (try --zero-based)". With a command, it names only flags of that.
std::string with_flags(const Error& error, const Command* command = nullptr);

}  // namespace connectk::cli
