// referee.cache: what the solver has proven of games, from their openings on. It can always be made
// again from the games. Lines are only added, and each stands alone, with its version, its board,
// its moves and a checksum; so one that is torn, damaged or about other games is just passed over.
#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "analysis/judge.hpp"
#include "core/game_record.hpp"
#include "util/file.hpp"

namespace connectk {

inline constexpr std::string_view cache_file_name = "referee.cache";

// All that a judgement depends on besides the board. Games with the same key share one.
struct GameKey {
  GameKey(const GameRecord& record, Shape shape);

  std::string moves;
  int opening_plies = 0;
  int chosen_plies = 0;

  friend auto operator<=>(const GameKey&, const GameKey&) = default;
};

// For one thread at a time.
class JudgementCache {
 public:
  // Reads the folder's file, if it has one.
  JudgementCache(const std::filesystem::path& folder, Shape shape);

  Shape shape() const { return shape_; }
  bool empty() const { return entries_.empty(); }

  // Of the moves after the opening; blank if the game is new.
  analysis::Judgement find(const GameKey& game) const;

  // Whether the game is wholly proven, or has had at least this much time.
  bool serves(const GameKey& game, std::chrono::nanoseconds time_limit) const;

  // Makes the file. Throws an Error if it cannot be written, or if another process has claimed it.
  void claim();

  // Both write at once whatever is better than what it has. Work that was cut short has no limit.
  void add(const GameKey& game, const analysis::Judgement& judgement,
           std::optional<std::chrono::nanoseconds> time_limit);
  void add_from(const std::filesystem::path& other_folder);

 private:
  // Of two entries for a game, the greater stands.
  struct Merit {
    bool complete = false;
    std::chrono::nanoseconds time_limit{};
    std::int64_t narrowness = 0;

    auto operator<=>(const Merit&) const = default;
  };

  struct Entry {
    Merit merit;
    std::string values;  // As in the file, which is more compact than a Judgement.
  };

  bool take(std::string_view line);
  void write(std::string_view line);
  File& file();

  std::filesystem::path path_;
  Shape shape_;
  std::string prefix_;  // Of the lines for this version and board.
  std::unordered_map<std::string, Entry> entries_;
  std::optional<File> file_;
  bool mid_line_ = false;
};

}  // namespace connectk
