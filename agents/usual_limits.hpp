// The limits that an agent gets where the user sets none, in a tournament and outside one.
#pragma once

#include <chrono>

#include <connectk/registry.hpp>

namespace connectk {

// How late an outside bot may answer.
inline constexpr std::chrono::milliseconds usual_margin{100};

// For an agent that needs a clock. A Kaggle bot gets what it was written for, and cannot be
// expected to keep below.
inline std::chrono::milliseconds usual_move_time(const AgentSpec& spec) {
  return std::chrono::milliseconds(spec.type == "kaggle" ? 2000 : 100);
}

}  // namespace connectk
