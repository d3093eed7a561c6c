// The standings' first two agents in plain words: which is stronger, by how much, and how sure.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <connectk/standings.hpp>

namespace connectk {

struct Verdict {
  std::string text;
  // If it is not yet sure, one of these: the games for each pairing that would likely tell, or that
  // most games were replays.
  std::optional<std::int64_t> games_to_tell;
  bool needs_openings = false;
};

// At least two agents have played.
Verdict verdict_on(const Standings& standings);

}  // namespace connectk
