// Brings the games of one event together from several folders, and rebuilds what derives from them.
// Everything is read and checked before anything is written. The folder written to only gains
// games, so merging again, or after a crash, is harmless.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <vector>

#include "core/game_record.hpp"
#include "tournament/referee/accuracy_report.hpp"
#include "tournament/referee/judge_event.hpp"
#include "tournament/stats/event_summary.hpp"

namespace connectk {

struct MergeOptions {
  // Each stands for its own games, and for those of the folders in it that are named shard-*.
  std::vector<std::filesystem::path> folders;
  // By default the one folder given, or results/NAME for several. Games that it holds count too.
  std::optional<std::filesystem::path> out;
  std::stop_token stop;
  std::function<void(std::int64_t games)> progress;
  // Without these, the report has what earlier judging has proven, in any of the folders.
  std::optional<JudgingOptions> judging;
};

struct Merged {
  std::filesystem::path folder;
  GamesHeader header;
  EventSummary summary;
  std::int64_t added = 0;    // Games that the folder lacked.
  std::int64_t repeats = 0;  // Further copies of games, not counting the folder's own.
  std::optional<AccuracyReport> accuracy;
  bool finished = false;  // False if a stop came after the games were merged, and before the page.
};

// Throws an Error if the folders hold different events, or different games under one id. Nothing
// if it was stopped before it wrote anything.
std::optional<Merged> merge_results(const MergeOptions& options);

}  // namespace connectk
