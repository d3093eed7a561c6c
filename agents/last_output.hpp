// What a bot wrote last, to follow a message about it: a traceback there names the faulty line.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <connectk/agent.hpp>

namespace connectk {

// How much of the end of a log is shown.
struct Excerpt {
  std::size_t lines = std::string::npos;
  std::size_t bytes_a_line = std::string::npos;
};

// Safe for a terminal, with each line indented and after a line end. Empty if it wrote nothing.
std::string last_output(const Agent& agent, Excerpt excerpt = {});

// For a file or a page: valid UTF-8, in which only line ends and tabs are left of
// the control characters. If it is longer than `most` bytes, only its end.
std::string readable_output(std::string_view raw, std::size_t most = std::string::npos);

}  // namespace connectk
