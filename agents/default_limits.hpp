// The limits that an agent gets where the user sets none, in a tournament and outside one.
#pragma once

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstdint>
#include <string>

#include <connectk/registry.hpp>

#include "util/platform.hpp"
#include "util/quantities.hpp"

namespace connectk {

// How late an external bot may answer.
inline constexpr std::chrono::milliseconds default_margin{100};

// Kaggle's time for a move, and its bank for a game's overruns.
inline constexpr std::chrono::milliseconds kaggle_move_time{2000};
inline constexpr std::chrono::seconds kaggle_overage{60};

// For an agent that needs a clock. A Kaggle bot gets what it was written for, and cannot be
// expected to keep below.
inline std::chrono::milliseconds default_move_time(const AgentSpec& spec) {
  return spec.type == "kaggle" ? kaggle_move_time : std::chrono::milliseconds(100);
}

inline std::optional<std::chrono::nanoseconds> default_overage(const AgentSpec& spec) {
  return spec.type == "kaggle" ? std::optional(kaggle_overage) : std::nullopt;
}

// The default of an option `memory`. It is a small share of the machine's, because each game that
// is played at a time keeps several agents.
inline std::string default_memory() {
  constexpr std::uint64_t least = 1 << 20;
  constexpr std::uint64_t most = 64 << 20;
  return format_size(std::clamp(std::bit_floor(available_memory() / 16), least, most));
}

}  // namespace connectk
