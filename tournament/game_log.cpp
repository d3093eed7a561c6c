#include "tournament/game_log.hpp"

#include <map>
#include <optional>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "core/quantities.hpp"
#include "core/text.hpp"
#include "tournament/event_header.hpp"

namespace connectk {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_line = std::size_t{1} << 20;
constexpr std::string_view way_out = "choose another folder with --out, or move this one away";

bool is_there(const fs::path& path) {
  std::error_code unreachable;
  return fs::exists(path, unreachable);
}

void check_folder(const fs::path& folder) {
  const std::string name = printable(folder.string());
  if (is_there(folder) && !fs::is_directory(folder)) {
    throw Error(fmt::format("{} is not a folder; choose one with --out", name));
  }
  if (is_there(folder / standings_file_name) && !is_there(folder / games_file_name)) {
    throw Error(fmt::format("{} holds a {} without its games, which a run would overwrite; {}",
                            name, standings_file_name, way_out));
  }
}

fs::path prepare_folder(const fs::path& folder) {
  check_folder(folder);
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) {
    throw Error(fmt::format("cannot make the folder {}: {}; choose another with --out",
                            printable(folder.string()), error.message()),
                Error::Kind::failure);
  }
  return folder / games_file_name;
}

struct LogContents {
  Results results;
  std::optional<GamesHeader> header;  // The last one.
  std::int64_t whole_bytes = 0;       // Up to the last line end.
  enum class Tail : std::uint8_t { none, torn, lacks_line_end } tail = Tail::none;
};

// Takes the file piece by piece, so that its size costs no memory.
class LogReader {
 public:
  LogReader(const GamesHeader& event, GameIndex games) : event_(event), games_(games) {
    for (const PlayerRecord& player : event.players) {
      numbers_.emplace(player.name, static_cast<int>(numbers_.size()));
    }
  }

  LogContents read(File& file) && {
    try {
      std::string rest;
      while (file.read_more(rest)) rest.erase(0, take_whole_lines(rest));
      take_tail(rest);
    } catch (const Error& error) {
      throw Error(fmt::format("{}:{}: {}; {}", file.name(), line_, error.what(),
                              mendable_ ? "mend or delete that line; a missing game is played again"
                                        : way_out),
                  error.kind());
    }
    return std::move(contents_);
  }

 private:
  std::size_t take_whole_lines(std::string_view text) {
    std::size_t start = 0;
    for (std::size_t end = 0; (end = text.find('\n', start)) != std::string_view::npos; ++line_) {
      take_line(text.substr(start, end - start));
      start = end + 1;
    }
    if (text.size() - start > longest_line) {
      throw Error("the line is longer than " + format_size(longest_line));
    }
    contents_.whole_bytes += static_cast<std::int64_t>(start);
    return start;
  }

  // An editor may have saved a sound last line without its end. And without a header of ours, only
  // the beginning of one shows that the file is ours to cut.
  void take_tail(std::string_view tail) {
    if (tail.empty()) return;
    const bool torn =
        contents_.header ? !is_whole_json(tail) : format_header(event_).starts_with(tail);
    if (!torn) take_line(tail);
    contents_.tail = torn ? LogContents::Tail::torn : LogContents::Tail::lacks_line_end;
  }

  void take_line(std::string_view line) {
    line = trimmed(without_byte_order_mark(line));
    if (line.empty()) return;
    if (!contents_.header) {
      take_header(parse_header(line));
      return;
    }
    const auto entry = parse_later_line(line, event_.shape);
    if (const auto* header = std::get_if<GamesHeader>(&entry)) take_header(*header);
    if (const auto* record = std::get_if<GameRecord>(&entry)) take_game(*record);
  }

  void take_header(const GamesHeader& header) {
    if (const auto conflict = find_conflict(header, event_)) {
      mendable_ = false;
      throw Error("these are the results of another event: " + *conflict);
    }
    contents_.header = header;
    mendable_ = true;
  }

  void take_game(const GameRecord& record) {
    if (record.id < 1 || record.id > games_) {
      throw Error(fmt::format("game {} is not one of this event's {}", record.id, games_));
    }
    if (record.result == Result::open) throw Error("the game has no result");
    if (record.first == record.second) throw Error("the game has one agent on both sides");
    if (contents_.results[record.id - 1].played()) {
      throw Error(fmt::format("game {} is there twice", record.id));
    }
    contents_.results.add(record, number_of(record.first), number_of(record.second));
  }

  int number_of(const std::string& name) const {
    const auto found = numbers_.find(name);
    if (found == numbers_.end()) throw Error("the event has no agent " + quoted(name));
    return found->second;
  }

  const GamesHeader& event_;
  GameIndex games_;
  std::map<std::string, int> numbers_;
  std::int64_t line_ = 1;
  bool mendable_ = false;  // Whether the file is this event's, so that a fault is one line's.
  LogContents contents_;
};

}  // namespace

GameLog::GameLog(const fs::path& folder, const GamesHeader& event, GameIndex games)
    : file_(prepare_folder(folder), File::Mode::append) {
  if (!file_.try_lock()) {
    throw Error(fmt::format(
        "another run is writing {}; wait for it to end, or choose another folder with --out",
        file_.name()));
  }
  LogContents contents = LogReader(event, games).read(file_);
  if (contents.tail == LogContents::Tail::torn) file_.truncate(contents.whole_bytes);
  if (contents.tail == LogContents::Tail::lacks_line_end) file_.write("\n");
  // An event that has grown says so in a further header.
  if (!contents.header || contents.header->event.at("games") != event.event.at("games")) {
    file_.write(format_header(event) + '\n');
  }
  results_ = std::move(contents.results);
}

Results GameLog::peek(const fs::path& folder, const GamesHeader& event, GameIndex games) {
  check_folder(folder);
  if (!is_there(folder / games_file_name)) return {};
  File file(folder / games_file_name, File::Mode::read);
  return LogReader(event, games).read(file).results;
}

void GameLog::add(const GameRecord& record, int first, int second, std::string_view line) {
  // After a failed write the last line may be torn, and another would bury it.
  if (std::exchange(torn_, true)) return;
  file_.write(line);
  torn_ = false;
  results_.add(record, first, second);
}

}  // namespace connectk
