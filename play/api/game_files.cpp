#include "play/api/game_files.hpp"

#include <optional>
#include <vector>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "core/game_file.hpp"
#include "play/api/board_json.hpp"

namespace connectk::play {
namespace {

constexpr std::size_t most_games = 5'000;
constexpr std::size_t most_notes = 20;

JsonObject record_json(const GameRecord& record, Shape shape) {
  const bool ended = record.reason != Reason::none;
  return JsonObject()
      .add("id", record.id)
      .add("first", record.first)
      .add("second", record.second)
      .add("position", position_json(shape, record.moves))
      .add("opening", record.opening_plies)
      .add("result", result_json(record.result))
      .add("reason", ended ? std::optional(word_for(record.reason)) : std::nullopt);
}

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
  GameFileReader file(text);
  std::vector<JsonObject> games;
  std::vector<std::string> notes;
  while (games.size() < most_games) {
    if (stop.stop_requested() || notes.size() == most_notes) {
      notes.push_back(fmt::format("the file was not read from line {} on", file.line() + 1));
      break;
    }
    try {
      const std::optional<SavedGame> game = file.next();
      if (!game) break;
      games.push_back(record_json(game->record, game->shape));
    } catch (const Error& error) {
      notes.emplace_back(error.what());
    }
  }
  if (games.empty()) throw Error(notes.empty() ? "the file holds no game" : notes.front());
  const std::int64_t unlisted = games.size() == most_games ? file.count_the_rest() : 0;
  return JsonObject()
      .add("games", games)
      .add("total", std::ssize(games) + unlisted)
      .add("notes", notes);
}

}  // namespace connectk::play
