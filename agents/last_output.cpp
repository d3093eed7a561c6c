#include "agents/last_output.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "util/text.hpp"

namespace connectk {

std::string last_output(const Agent& agent, Excerpt excerpt) {
  constexpr std::size_t most_bytes = 16 << 10;
  std::string log = agent.log();
  log.erase(0, log.size() - std::min(log.size(), most_bytes));
  const std::vector<std::string_view> lines = words_of(log, "\r\n");
  std::string text;
  for (const std::string_view line : std::span(lines).last(std::min(lines.size(), excerpt.lines))) {
    text += "\n  " + printable(line.substr(0, excerpt.bytes_a_line));
  }
  return text;
}

}  // namespace connectk
