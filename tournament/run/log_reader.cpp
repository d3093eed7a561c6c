#include "tournament/run/log_reader.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "tournament/run/results_folder.hpp"
#include "util/line_splitter.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

constexpr std::size_t longest_line = std::size_t{1} << 20;

class Lines {
 public:
  explicit Lines(File& file) : file_(file) {}

  // The next whole line, which lasts until the next call.
  std::optional<std::string_view> next() {
    ++number_;
    for (std::string piece;; piece.clear()) {
      const auto line = splitter_.next();
      if (line.value_or(splitter_.rest()).too_long) {
        throw Error("the line is longer than " + format_size(longest_line));
      }
      if (line) return line->text;
      if (!file_.read_more(piece)) return std::nullopt;
      bytes_ += std::ssize(piece);
      splitter_.add(piece);
    }
  }

  // What follows the last line end, once next() has found no more.
  std::string_view tail() const { return splitter_.rest().text; }

  std::int64_t number() const { return number_; }
  std::int64_t bytes() const { return bytes_; }

 private:
  File& file_;
  LineSplitter splitter_{longest_line};
  std::int64_t number_ = 0;
  std::int64_t bytes_ = 0;
};

std::string_view content_of(std::string_view line) {
  return trimmed(without_byte_order_mark(line));
}

void take_line(std::string_view line, std::int64_t number, const LogVisitor& visitor, LogEnd& end) {
  if (line.empty()) return;
  const auto entry = end.header ? parse_later_line(line, end.header->shape) : parse_header(line);
  if (const auto* record = std::get_if<GameRecord>(&entry)) visitor.game(*record, number);
  if (const auto* header = std::get_if<GamesHeader>(&entry)) {
    visitor.header(*header);
    end.header = *header;
  }
}

// An editor may have saved a sound last line without its end. And without a header, only the
// beginning of one shows that the file is ours to cut.
bool is_torn(std::string_view tail, const LogEnd& end) {
  constexpr std::string_view start = R"({"format":"connectk-games",)";
  if (is_whole_json(tail)) return false;
  if (contains(tail, "}{\"id\":")) {
    throw Error("the line holds several games, and each needs a line of its own");
  }
  return end.header || start.starts_with(tail.substr(0, start.size()));
}

}  // namespace

std::optional<LogEnd> read_log(File& file, const LogVisitor& visitor, std::string_view if_foreign,
                               const std::stop_token& stop) {
  Lines lines(file);
  LogEnd end;
  const auto place = [&] { return fmt::format("{}:{}", file.name(), lines.number()); };
  try {
    while (const std::optional<std::string_view> line = lines.next()) {
      if (stop.stop_requested()) return std::nullopt;
      take_line(content_of(*line), lines.number(), visitor, end);
    }
    if (!lines.tail().empty()) {
      const bool torn = is_torn(lines.tail(), end);
      if (!torn) take_line(content_of(lines.tail()), lines.number(), visitor, end);
      end.tail = torn ? LogEnd::Tail::torn : LogEnd::Tail::lacks_line_end;
    }
  } catch (const Mismatch& error) {
    throw error.at(place()).with({Remedy::Setting::folder});
  } catch (const Error& error) {
    const std::string_view way_out =
        end.header ? "mend or delete that line; a missing game is played again" : if_foreign;
    const Error placed(fmt::format("{}: {}; {}", place(), error.what(), way_out), error.kind());
    throw way_out == choose_another_folder ? placed.with({Remedy::Setting::folder}) : placed;
  }
  end.bytes = lines.bytes();
  end.whole_bytes = end.bytes - std::ssize(lines.tail());
  return end;
}

void read_lines(File& file, const std::function<void(std::int64_t, std::string_view)>& take) {
  Lines lines(file);
  while (const auto line = lines.next()) take(lines.number(), content_of(*line));
  take(lines.number(), content_of(lines.tail()));
}

void prepare_to_append(File& file, const LogEnd& end, const GamesHeader& event) {
  if (end.tail == LogEnd::Tail::torn) file.truncate(end.whole_bytes);
  if (end.tail == LogEnd::Tail::lacks_line_end) file.write("\n");
  // An event that has grown, or has a new name, says so in a further header.
  if (end.header && end.header->event == event.event) return;
  const std::string header = format_header(event);
  if (header.size() > longest_line) {
    throw Error(fmt::format("the agents' names and options take more than {} in all; shorten them",
                            format_size(longest_line)));
  }
  file.write(header + '\n');
}

Roster::Roster(const GamesHeader& event, GameIndex games) : games_(games) {
  for (const PlayerRecord& player : event.players) {
    if (player.name.empty() || printable(player.name) != player.name) {
      throw Error(quoted(player.name) + " cannot be an agent's name");
    }
    if (!numbers_.emplace(player.name, static_cast<int>(numbers_.size())).second) {
      throw Error("two agents are named " + quoted(player.name));
    }
  }
}

std::pair<int, int> Roster::seats_of(const GameRecord& record) const {
  if (record.id < 1 || record.id > games_) {
    throw Error(fmt::format("game {} is not one of this event's {}", record.id, games_));
  }
  if (record.result == Result::open) throw Error("the game has no result");
  if (record.first == record.second) throw Error("the game has one agent on both sides");
  return {number_of(record.first), number_of(record.second)};
}

int Roster::number_of(const std::string& name) const {
  const auto found = numbers_.find(name);
  if (found == numbers_.end()) throw Error("the event has no agent " + quoted(name));
  return found->second;
}

}  // namespace connectk
