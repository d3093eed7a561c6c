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

std::string readable_output(std::string_view raw, std::size_t most) {
  std::string text;
  for (std::string_view line : split(raw, '\n')) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    for (const std::string_view part : split(line, '\t')) text.append(printable(part)) += '\t';
    text.back() = '\n';
  }
  text.pop_back();
  if (text.size() <= most) return text;
  // From the start of a line, unless that loses most of it, and else from that of a character.
  std::size_t start = text.size() - most;
  if (const std::size_t end = text.find('\n', start); end < start + most / 2) start = end + 1;
  while (start < text.size() && (text[start] & 0xc0) == 0x80) ++start;
  return text.substr(start);
}

}  // namespace connectk
