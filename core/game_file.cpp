#include "core/game_file.hpp"

#include <utility>
#include <variant>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "core/kaggle_episode.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

constexpr std::size_t longest_value = 16 << 20;
constexpr std::size_t longest_record = 1 << 20;  // Of our own files.

// How many brackets a line of JSON leaves open. No string runs over a line's end.
std::int64_t brackets_opened(std::string_view line) {
  std::int64_t depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char byte = line[at];
    if (byte == '\\') ++at;
    if (byte == '"') in_string = !in_string;
    if (in_string) continue;
    if (byte == '{' || byte == '[') ++depth;
    if (byte == '}' || byte == ']') --depth;
  }
  return depth;
}

Error value_too_long(std::size_t longest) {
  return Error(fmt::format("the JSON is too long: it has no end within {}", format_size(longest)));
}

// For a value that is neither a header nor an episode, where one of them is due.
Error why_no_game_file(std::string_view value) {
  if (value.starts_with('{') && contains(value, R"("moves")")) {
    return Error(
        "this game lacks the first line of its file, which gives the board; keep that line above "
        "the games that you copy");
  }
  if (value.starts_with('[') && contains(value, R"("observation")")) {
    return Error(
        "these are the steps of a Kaggle episode, without its board's size and inarow; save all "
        "of env.toJSON()");
  }
  if (value.starts_with('[') && contains(value, R"("stderr")")) {
    return Error("this is a Kaggle agent's log, which has no moves; download the episode's replay");
  }
  if (contains(value, R"("schema_version")") || contains(value, R"("connectx")")) {
    return Error("this Kaggle episode has no steps, or is cut short; download it again");
  }
  return Error(fmt::format(
      "expected a saved game, a tournament's games.jsonl or a Kaggle episode in JSON, not {}",
      quoted(value)));
}

}  // namespace

Game SavedGame::replay() const {
  Game game(shape);
  for (const Column column : record.moves) game.play(column);
  return game;
}

GameFileReader::GameFileReader(const std::string& path, std::stop_token stop)
    : lines_(std::in_place, path, std::move(stop), longest_value), name_(lines_->name()) {}

GameFileReader::GameFileReader(std::string text)
    : lines_(std::in_place, LineReader::Text{"the file", std::move(text)}, longest_value) {}

std::optional<SavedGame> GameFileReader::next() {
  while (ready_.empty()) {
    const std::optional<std::string> value = next_value();
    if (!value) return std::nullopt;
    try {
      take(trimmed(*value));
    } catch (const Error& error) {
      if (!shape_ && episodes_ == 0) lines_.reset();
      throw at_line(error, value_line_);
    }
  }
  SavedGame game = std::move(ready_.front());
  ready_.pop_front();
  return game;
}

std::int64_t GameFileReader::count_the_rest() {
  std::int64_t count = std::ssize(std::exchange(ready_, {}));
  while (const std::optional<std::string> value = next_value()) {
    if (contains(*value, R"("moves")") || resembles_episode(*value)) ++count;
  }
  return count;
}

void GameFileReader::take(std::string_view value) {
  // A forfeit's output may quote anything, but then with its quotes escaped.
  const bool is_ours = contains(value, R"("connectk-games")") || contains(value, R"("opening":)");
  if (!is_ours && resembles_episode(value)) {
    ++episodes_;  // Even a bad one shows the kind of file.
    std::vector<SavedGame> games = parse_episodes(value);
    episodes_ += std::ssize(games) - 1;
    for (std::int64_t place = episodes_ - std::ssize(games); SavedGame & game : games) {
      ++place;
      if (game.record.id == 0) game.record.id = place;
      ready_.push_back(std::move(game));
    }
  } else if (!shape_ && !contains(value, R"("connectk-games")")) {
    throw why_no_game_file(value);
  } else if (value.size() > longest_record) {
    throw value_too_long(longest_record);
  } else if (!shape_) {
    shape_ = parse_header(value).shape;
  } else {
    auto item = parse_later_line(value, *shape_);
    if (const auto* header = std::get_if<GamesHeader>(&item)) shape_ = header->shape;
    if (auto* record = std::get_if<GameRecord>(&item)) ready_.push_back({*shape_, *record});
  }
}

// The first line decides, so that in a file of lines a torn one takes no other along. Among
// episodes, an indented one may follow one of a line.
std::optional<std::string> GameFileReader::next_value() {
  std::optional<std::string> value = next_line();
  if (!value) return std::nullopt;
  value_line_ = line_;
  const bool opens_episode = !shape_ && trimmed(*value) == "{";
  std::int64_t depth = indented_.value_or(true) || opens_episode ? brackets_opened(*value) : 0;
  if (!indented_) indented_ = depth > 0;
  while (depth > 0) {
    const std::optional<std::string> line = next_line();
    if (!line) break;
    depth += brackets_opened(*line);
    value->append("\n").append(trimmed(*line));
    if (value->size() <= longest_value) continue;
    lines_.reset();
    throw at_line(value_too_long(longest_value), value_line_);
  }
  return value;
}

// Passes over blank lines.
std::optional<std::string> GameFileReader::next_line() {
  while (lines_) {
    std::optional<LineReader::Line> line = lines_->next();
    if (!line) break;
    line_ = line->number;
    if (line->too_long) throw at_line(value_too_long(longest_value), line_);
    if (!trimmed(line->text).empty()) return std::move(line->text);
  }
  return std::nullopt;
}

Error GameFileReader::at_line(const Error& error, std::int64_t line) const {
  return error.at(name_.empty() ? fmt::format("line {}", line) : fmt::format("{}:{}", name_, line));
}

}  // namespace connectk
