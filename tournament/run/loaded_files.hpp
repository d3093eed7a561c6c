// Keeps the players' lists of files up to date with what their bots open while an event runs.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include <connectk/agent.hpp>

#include "core/game_record.hpp"
#include "tournament/config/identity.hpp"

namespace connectk {

// The files that any bot of an event has opened to write them, and their folders. For any thread.
class WrittenFiles {
 public:
  void add(const std::filesystem::path& file);
  bool has(const std::filesystem::path& file) const;

 private:
  mutable std::mutex mutex_;
  std::set<std::filesystem::path> files_;
};

// Of one bot, in however many processes it runs.
class LoadedFiles {
 public:
  // The header of games.jsonl must have room for those of all bots.
  static constexpr std::size_t most_files = 400;

  LoadedFiles(BotFolder folder, std::shared_ptr<WrittenFiles> written)
      : folder_(std::move(folder)), written_(std::move(written)) {}

  const BotFolder& folder() const { return folder_; }

  // It may be called on any thread, for as long as this object lasts.
  FileListener listener();

  // Adds the files that were opened since the last call, and returns whether that changed the
  // record. Throws an Error from when one of them is no longer what the record says. For one thread
  // at a time.
  bool update(PlayerRecord& player);

  // Whether the record may lack some, because the bot cannot be watched or has too many.
  bool incomplete() const;

 private:
  struct Opened {
    FileAccess access = FileAccess::read;
    std::filesystem::file_time_type time;  // The file's own, when the bot first opened it.
  };

  bool take(PlayerRecord& player, const std::string& name, Opened opened);
  std::optional<std::string> hash_if_touched(const std::string& name);

  BotFolder folder_;
  std::shared_ptr<WrittenFiles> written_;
  mutable std::mutex mutex_;  // Guards these two.
  std::map<std::string, Opened> opened_;
  bool incomplete_ = false;
  // A database is opened for writing whether or not it is changed, so only a change tells.
  std::set<std::string> open_for_both_;
  std::map<std::string, std::filesystem::file_time_type> hashed_at_;
  std::optional<std::string> edited_;
};

}  // namespace connectk
