// What a bot wrote last, to follow a message about it: a traceback there names the faulty line.
#pragma once

#include <cstddef>
#include <string>

#include <connectk/agent.hpp>

namespace connectk {

// How much of the end of a log is shown.
struct Excerpt {
  std::size_t lines = std::string::npos;
  std::size_t bytes_a_line = std::string::npos;
};

// Safe for a terminal, with each line indented and after a line end. Empty if it wrote nothing.
std::string last_output(const Agent& agent, Excerpt excerpt = {});

}  // namespace connectk
