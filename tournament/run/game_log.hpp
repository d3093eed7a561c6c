// games.jsonl, the one source of truth about an event. Lines are only ever added, each as soon as
// its game ends. All that a crash can leave behind is a torn last line, which the next run removes.
#pragma once

#include <filesystem>
#include <stop_token>

#include "core/game_record.hpp"
#include "tournament/report/digest.hpp"
#include "tournament/run/loaded_files.hpp"
#include "tournament/run/results.hpp"
#include "tournament/run/results_folder.hpp"
#include "util/file.hpp"

namespace connectk {

// Throws an Error if another run has the lock.
void lock_log(const File& file);

class GameLog {
 public:
  // Opens or starts the log of the event, whose ids run up to `games`, and locks it. Throws an
  // Error, and changes nothing, if the folder holds other results, is damaged or is in use, or
  // if it is stopped while it reads the earlier games.
  GameLog(const std::filesystem::path& folder, const GamesHeader& event, GameIndex games,
          const std::stop_token& stop = {});

  // The same checks, but it makes, locks and mends nothing.
  static Results peek(const std::filesystem::path& folder, const GamesHeader& event,
                      GameIndex games);

  const Results& results() const { return results_; }
  const Digest& digest() const { return digest_; }

  // For one thread at a time. `line` is the record's text with its line end, which the threads can
  // make side by side. Once a write has failed and thrown, no more is added.
  void add(const GameRecord& record, int first, int second, std::string_view line);

  // Takes in what the agent has loaded. Throws an Error if that was edited meanwhile.
  void update_files(int agent, LoadedFiles& files);

  // Writes a further header if update_files() has found more. add() does so too.
  void save_files();

 private:
  GamesHeader header_;
  bool header_saved_ = true;
  // False while the file's last header knows less of the bots' files, as one of version 0.1 does.
  // That can wait for the next game, so that looking at a finished event changes nothing.
  bool header_current_ = true;
  File file_;
  Results results_;
  Digest digest_;
  bool torn_ = false;
};

}  // namespace connectk
