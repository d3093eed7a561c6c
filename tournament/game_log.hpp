// games.jsonl, the one source of truth about an event. Lines are only ever added, each as soon as
// its game ends. All that a crash can leave behind is a torn last line, which the next run removes.
#pragma once

#include <filesystem>

#include "core/file.hpp"
#include "core/game_record.hpp"
#include "tournament/results.hpp"

namespace connectk {

inline constexpr std::string_view games_file_name = "games.jsonl";
inline constexpr std::string_view standings_file_name = "standings.csv";

class GameLog {
 public:
  // Opens or starts the log of the event, whose ids run up to `games`, and locks it. Throws an
  // Error, and changes nothing, if the folder holds other results, is damaged or is in use.
  GameLog(const std::filesystem::path& folder, const GamesHeader& event, GameIndex games);

  // The same checks, but it makes, locks and mends nothing.
  static Results peek(const std::filesystem::path& folder, const GamesHeader& event,
                      GameIndex games);

  const Results& results() const { return results_; }

  // For one thread at a time. `line` is the record's text with its line end, which the threads can
  // make side by side. Once a write has failed and thrown, no more is added.
  void add(const GameRecord& record, int first, int second, std::string_view line);

 private:
  File file_;
  Results results_;
  bool torn_ = false;
};

}  // namespace connectk
