#include "play/api/game_files.hpp"

#include <optional>
#include <variant>
#include <vector>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "core/game_record.hpp"
#include "play/api/board_json.hpp"
#include "util/line_reader.hpp"
#include "util/text.hpp"

namespace connectk::play {
namespace {

constexpr int most_games = 5'000;
constexpr std::size_t most_notes = 20;

JsonObject record_json(const GameRecord& record, Shape shape) {
  const bool ended = record.reason != Reason::none;
  return JsonObject()
      .add("id", record.id)
      .add("first", record.first)
      .add("second", record.second)
      .add("position", position_json(shape, record.moves))
      .add("result", result_json(record.result))
      .add("reason", ended ? std::optional(word_for(record.reason)) : std::nullopt);
}

struct OpenedFile {
  std::optional<Shape> shape;
  std::vector<JsonObject> games;
  int total = 0;
  std::vector<std::string> notes;

  void take(const LineReader::Line& line) {
    if (line.too_long) throw Error("the line is too long");
    const std::string_view text = trimmed(line.text);
    if (text.empty()) return;
    if (!shape) {
      shape = parse_header(text).shape;
    } else if (total >= most_games) {
      total += static_cast<int>(contains(text, R"("moves")"));
    } else {
      const auto item = parse_later_line(text, *shape);
      if (const auto* header = std::get_if<GamesHeader>(&item)) shape = header->shape;
      if (const auto* record = std::get_if<GameRecord>(&item)) {
        games.push_back(record_json(*record, *shape));
        ++total;
      }
    }
  }
};

}  // namespace

JsonObject save_game(const Game& game, const std::string& first, const std::string& second) {
  if (!game.setup().empty()) {
    throw Error(
        "a saved game needs all its moves, and this one began from a pasted board; "
        "copy the position instead");
  }
  const GameRecord record{.first = first,
                          .second = second,
                          .moves = {game.moves().begin(), game.moves().end()},
                          .result = game.result(),
                          .reason = reason_of(game)};
  return JsonObject()
      .add("filename", "connectk-game.jsonl")
      .add("text", fmt::format("{}\n{}\n", format_header({game.shape()}),
                               format_record(record, game.shape())));
}

JsonObject open_games(const std::string& text, const std::stop_token& stop) {
  LineReader lines(LineReader::Text{"the file", text});
  OpenedFile file;
  while (const std::optional<LineReader::Line> line = lines.next()) {
    if (stop.stop_requested() || file.notes.size() == most_notes) {
      file.notes.push_back(fmt::format("the file was not read from line {} on", line->number));
      break;
    }
    try {
      file.take(*line);
    } catch (const Error& error) {
      const std::string note = fmt::format("line {}: {}", line->number, error.what());
      if (!file.shape) throw Error(note + "; open a saved game or a tournament's games.jsonl");
      file.notes.push_back(note);
    }
  }
  if (file.games.empty()) {
    throw Error(file.notes.empty() ? "the file holds no game" : file.notes.front());
  }
  return JsonObject().add("games", file.games).add("total", file.total).add("notes", file.notes);
}

}  // namespace connectk::play
