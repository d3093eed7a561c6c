// Has the solver judge the games of an event that its cache does not serve yet. Each thread takes
// one game at a time, and all share the solver's tables.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <stop_token>

#include <connectk/solver.hpp>

#include "tournament/referee/cache.hpp"
#include "tournament/run/results.hpp"

namespace connectk {

struct JudgingOptions {
  SolverOptions solver;
  std::chrono::nanoseconds time_limit{};  // For each game.
  // Called on the caller's thread: before the first game, then several times a second.
  std::function<void(std::int64_t judged, std::int64_t games)> progress;
};

// Each game goes into the cache as it is done. After a stop, so does the work in hand.
void judge_event(const std::filesystem::path& folder, const Results& results, Solver& solver,
                 JudgementCache& cache, const JudgingOptions& options, const std::stop_token& stop);

}  // namespace connectk
