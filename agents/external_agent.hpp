// What an agent in another process has to say, beyond its moves.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <connectk/agent.hpp>

#include "util/text.hpp"

namespace connectk {

class ExternalAgent : public Agent {
 public:
  // What it printed since start_game(), move by move: raw, of bounded size, and empty if nothing.
  virtual std::string take_output() = 0;

  // What its author should know, though it cost no game. Each is printable, and given once.
  virtual std::vector<std::string> take_warnings() = 0;
};

// Takes its warnings, and puts its name to each.
inline std::vector<std::string> named_warnings(ExternalAgent& agent, std::string_view name) {
  std::vector<std::string> warnings = agent.take_warnings();
  for (std::string& warning : warnings) warning.insert(0, "agent " + quoted(name) + ": ");
  return warnings;
}

}  // namespace connectk
