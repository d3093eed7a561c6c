// Reads a games.jsonl piece by piece, so that its size costs no memory. Resuming and merging share
// it, and so agree on what a sound file is.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include <connectk/error.hpp>

#include "core/game_record.hpp"
#include "tournament/formats/schedule.hpp"
#include "tournament/run/results.hpp"
#include "util/file.hpp"

namespace connectk {

// The line is sound, but does not fit the other results. Its message has its own way out.
class Mismatch : public Error {
 public:
  using Error::Error;
};

// For a folder whose event differs in this way.
Mismatch another_event(std::string_view conflict);

struct LogVisitor {
  std::function<void(const GamesHeader&)> header;
  std::function<void(const GameRecord&, std::int64_t line)> game;
};

struct LogEnd {
  enum class Tail : std::uint8_t { none, torn, lacks_line_end };

  std::optional<GamesHeader> header;  // The last one.
  std::int64_t whole_bytes = 0;       // Up to the last line end.
  std::int64_t bytes = 0;
  Tail tail = Tail::none;
};

// A header comes before any game. An Error, the visitor's too, gains the file, the line and a way
// out: `if_foreign` where the file does not begin as a log. Nothing if it was stopped.
std::optional<LogEnd> read_log(File& file, const LogVisitor& visitor, std::string_view if_foreign,
                               const std::stop_token& stop = {});

// Calls `take` with each line's number, from 1, and its text, trimmed. The last call is with what
// follows the last line end.
void read_lines(File& file, const std::function<void(std::int64_t, std::string_view)>& take);

// The header that is in force at the end of the folder's log, if it has one that can be read.
std::optional<GamesHeader> last_header(const std::filesystem::path& folder);

// Leaves a file that was read to `end` ready for more games of `event`.
void prepare_to_append(File& file, const LogEnd& end, const GamesHeader& event);

void append_header(File& file, const GamesHeader& header);

// Which games may be in an event's log.
class Roster {
 public:
  Roster(const GamesHeader& event, GameIndex games);

  // The numbers of the first and the second agent. Throws an Error if the game cannot be of it.
  std::pair<int, int> seats_of(const GameRecord& record) const;

 private:
  int number_of(const std::string& name) const;

  GameIndex games_;
  std::map<std::string, int> numbers_;
  // In a ladder a name passes from version to version, and only the id tells which one played.
  std::shared_ptr<const Schedule> ladder_;
  std::vector<std::string> plain_names_;
};

}  // namespace connectk
