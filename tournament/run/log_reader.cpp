#include "tournament/run/log_reader.hpp"

#include <utility>

#include <fmt/core.h>

#include "tournament/formats/ladder.hpp"
#include "tournament/run/results_folder.hpp"
#include "util/json_fields.hpp"
#include "util/line_splitter.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

constexpr std::size_t longest_line = std::size_t{1} << 20;

// Gives `take` each line that has an end, for as long as it returns true. `number` is that of the
// line in hand. Returns what follows the last line end, and the size of the file.
template <class Take>
std::pair<std::string, std::int64_t> split_file(File& file, std::int64_t& number, Take take) {
  LineSplitter lines(longest_line);
  std::int64_t bytes = 0;
  for (std::string piece; file.read_more(piece); piece.clear()) {
    bytes += std::ssize(piece);
    lines.add(piece);
    for (auto line = lines.next(); line || lines.rest().too_long; line = lines.next(), ++number) {
      if (!line || line->too_long)
        throw Error("the line is longer than " + format_size(longest_line));
      if (!take(line->text)) return {};
    }
  }
  return {std::string(lines.rest().text), bytes};
}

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

GamesHeader without_files(GamesHeader header) {
  for (PlayerRecord& player : header.players)
    player = {.name = player.name, .retired = player.retired};
  return header;
}

}  // namespace

Mismatch another_event(std::string_view conflict) {
  return Mismatch(fmt::format("these are the results of another event: {}; {}", conflict,
                              choose_another_folder));
}

std::optional<LogEnd> read_log(File& file, const LogVisitor& visitor, std::string_view if_foreign,
                               const std::stop_token& stop) {
  LogEnd end;
  std::int64_t number = 1;
  const auto place = [&] { return fmt::format("{}:{}", file.name(), number); };
  try {
    const auto [tail, bytes] = split_file(file, number, [&](std::string_view line) {
      take_line(content_of(line), number, visitor, end);
      return !stop.stop_requested();
    });
    if (stop.stop_requested()) return std::nullopt;
    end.bytes = bytes;
    end.whole_bytes = bytes - std::ssize(tail);
    if (tail.empty()) return end;
    end.tail = is_torn(tail, end) ? LogEnd::Tail::torn : LogEnd::Tail::lacks_line_end;
    if (end.tail != LogEnd::Tail::torn) take_line(content_of(tail), number, visitor, end);
    return end;
  } catch (const Mismatch& error) {
    throw error.at(place()).with({Remedy::Setting::folder});
  } catch (const Error& error) {
    const std::string_view way_out =
        end.header ? "mend or delete that line; a missing game is played again" : if_foreign;
    const Error placed(fmt::format("{}: {}; {}", place(), error.what(), way_out), error.kind());
    throw way_out == choose_another_folder ? placed.with({Remedy::Setting::folder}) : placed;
  }
}

void read_lines(File& file, const std::function<void(std::int64_t, std::string_view)>& take) {
  std::int64_t number = 1;
  const auto pass_on = [&](std::string_view line) { return take(number, content_of(line)), true; };
  pass_on(split_file(file, number, pass_on).first);
}

std::optional<GamesHeader> last_header(const std::filesystem::path& folder) {
  std::optional<GamesHeader> header;
  if (!holds_log(folder)) return header;
  try {
    File file(folder / games_file_name, File::Mode::read);
    read_lines(file, [&](std::int64_t /*number*/, std::string_view line) {
      if (!contains(line, "\"connectk-games\"") || contains(line, R"("moves":")") ||
          !is_whole_json(line))
        return;
      header = parse_header(line);
    });
  } catch (const Error&) {
    return header;  // read_log() says what is wrong, and where.
  }
  return header;
}

void prepare_to_append(File& file, const LogEnd& end, const GamesHeader& event) {
  if (end.tail == LogEnd::Tail::torn) file.truncate(end.whole_bytes);
  if (end.tail == LogEnd::Tail::lacks_line_end) file.write("\n");
  // An event that has grown, or has a new name, says so in a further header.
  if (!end.header || without_files(*end.header) != without_files(event)) append_header(file, event);
}

void append_header(File& file, const GamesHeader& header) {
  const std::string line = format_header(header);
  if (line.size() > longest_line) {
    throw Error(fmt::format("the agents' names and options take more than {} in all; shorten them",
                            format_size(longest_line)));
  }
  file.write(line + '\n');
}

Roster::Roster(const GamesHeader& event, GameIndex games) : games_(games) {
  for (const PlayerRecord& player : event.players) {
    if (player.name.empty() || printable(player.name) != player.name) {
      throw Error(quoted(player.name) + " cannot be an agent's name");
    }
    if (!numbers_.emplace(player.name, static_cast<int>(numbers_.size())).second) {
      throw Error("two agents are named " + quoted(player.name));
    }
    plain_names_.emplace_back(plain_name(player));
  }
  if (event.event.contains(ladder_steps_key)) ladder_ = make_schedule(read_rules(event));
}

std::pair<int, int> Roster::seats_of(const GameRecord& record) const {
  if (record.id < 1 || record.id > games_) {
    throw Error(fmt::format("game {} is not one of this event's {}", record.id, games_));
  }
  if (record.result == Result::open) throw Error("the game has no result");
  if (record.first == record.second) throw Error("the game has one agent on both sides");
  if (ladder_) {
    const auto [first, second, opening] = ladder_->fixture(record.id - 1);
    if (plain_names_[first] == record.first && plain_names_[second] == record.second)
      return {first, second};
  }
  return {number_of(record.first), number_of(record.second)};
}

int Roster::number_of(const std::string& name) const {
  const auto found = numbers_.find(name);
  if (found == numbers_.end()) throw Error("the event has no agent " + quoted(name));
  return found->second;
}

}  // namespace connectk
