#include "play/api/game_files.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <connectk/error.hpp>
#include <connectk/notation.hpp>

#include "core/board_spec.hpp"
#include "core/game_file.hpp"
#include "play/api/board_json.hpp"
#include "play/session/shape_advice.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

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
      .add("reason", ended ? std::optional(word_for(record.reason)) : std::nullopt)
      .add("detail", printable(record.detail))
      .add("record", format_record(record, shape));
}

GameRecord parse_record(std::string_view line, Shape shape) {
  const auto parsed = parse_later_line(line, shape);
  if (const auto* record = std::get_if<GameRecord>(&parsed)) return *record;
  throw Error("the record has no moves");
}

std::string text_or(const Fields& fields, std::string_view key, std::string_view otherwise) {
  const std::string_view text = fields.has(key) ? trimmed(fields.text(key)) : "";
  return revealed(text.empty() ? otherwise : text);
}

GameRecord record_of(const Game& game, const Fields& names, int opening) {
  return {.first = text_or(names, "first", unnamed_players[0]),
          .second = text_or(names, "second", unnamed_players[1]),
          .moves = {game.moves().begin(), game.moves().end()},
          .opening_plies = std::min(opening, static_cast<int>(game.moves().size())),
          .result = game.result(),
          .reason = reason_of(game)};
}

JsonObject shape_parameters(Shape shape) {
  JsonObject parameters;
  if (shape == Shape()) return parameters;
  return parameters.add("board", fmt::format("{}x{}", shape.width(), shape.height()))
      .add("k", std::to_string(shape.k()));
}

Shape shape_in_link(const Fields& parameters) {
  const BoardSize size = parse_board(text_or(parameters, "board", "7x6"));
  const auto k = static_cast<int>(parse_integer(text_or(parameters, "k", "4"), 0, Shape::max_k));
  const std::optional<ShapeAdvice> advice = advise_on_shape(size.width, size.height, k);
  if (advice && !advice->playable) throw Error(advice->message);
  return {size.width, size.height, k};
}

// "pos" is any position, and "then" has the moves that follow a board.
Game game_in_link(const Fields& parameters) {
  const Shape shape = shape_in_link(parameters);
  Game game = parse_position(text_or(parameters, "pos", "start"), shape);
  const std::string then = text_or(parameters, "then", "");
  for (const std::string_view number : words_of(then, ",")) {
    game.play(Column(static_cast<int>(parse_integer(number, 1, shape.width())) - 1));
  }
  return game;
}

}  // namespace

GameRecord read_record(const Fields& request, const Game& game) {
  if (request.has("record")) {
    const GameRecord whole = parse_record(request.text("record"), game.shape());
    if (std::ranges::equal(whole.moves, game.moves())) return whole;
  }
  return record_of(game, request, request.has("opening") ? request.number("opening") : 0);
}

JsonObject save_game(const Fields& request) {
  const Game game = read_position(request);
  if (!game.setup().empty()) {
    throw Error(
        "a saved game needs all its moves, and this one began from a pasted board; "
        "share it as a link instead");
  }
  return JsonObject()
      .add("filename", "connectk-game.jsonl")
      .add("text", fmt::format("{}\n{}\n", format_header({game.shape()}),
                               format_record(read_record(request, game), game.shape())));
}

JsonObject open_games(const std::string& text, const std::stop_token& stop) {
  GameFileReader file(text);
  std::vector<SavedGame> games;
  std::vector<std::string> notes;
  while (games.size() < most_games) {
    if (stop.stop_requested() || notes.size() == most_notes) {
      notes.push_back(fmt::format("the file was not read from line {} on", file.line() + 1));
      break;
    }
    try {
      std::optional<SavedGame> game = file.next();
      if (!game) break;
      games.push_back(std::move(*game));
    } catch (const Error& error) {
      notes.emplace_back(error.what());
    }
  }
  if (games.empty()) throw Error(notes.empty() ? "the file holds no game" : notes.front());
  const std::int64_t unlisted = games.size() == most_games ? file.count_the_rest() : 0;
  // A tournament records its games as they end.
  std::ranges::stable_sort(games, {}, [](const SavedGame& game) { return game.record.id; });
  const auto listed = [](const SavedGame& game) { return record_json(game.record, game.shape); };
  return JsonObject()
      .add("games", list_of(games, listed))
      .add("total", std::ssize(games) + unlisted)
      .add("notes", notes);
}

JsonObject share_game(const Fields& request) {
  Game game = read_position(request);
  const GameRecord record = read_record(request, game);
  JsonObject whole = JsonObject().add("pos", setup_text(game).value_or(format_position(game)));
  if (!game.setup().empty()) {
    const auto numbers = list_of(game.moves(), [](Column column) { return column.number(); });
    whole.add("then", fmt::format("{}", fmt::join(numbers, ",")));
  }
  whole.add_all(shape_parameters(game.shape()))
      .add("first", record.first)
      .add("second", record.second);
  if (record.opening_plies > 0) whole.add("opening", std::to_string(record.opening_plies));
  if (is_forfeit(record.reason)) {
    whole.add("result", word_for(record.result)).add("reason", word_for(record.reason));
  }

  while (std::ssize(game.moves()) > request.number("ply")) game.undo();
  const JsonObject position =
      JsonObject().add("pos", format_position(game)).add_all(shape_parameters(game.shape()));
  return JsonObject().add("position", position).add("game", whole);
}

JsonObject follow_link(const Fields& parameters) {
  const Game game = game_in_link(parameters);
  const auto opening =
      parse_integer(text_or(parameters, "opening", "0"), 0, std::ssize(game.moves()));
  GameRecord record = record_of(game, parameters, static_cast<int>(opening));
  if (!game.setup().empty()) {
    return JsonObject()
        .add("position", position_json(game))
        .add("first", record.first)
        .add("second", record.second)
        .add("opening", record.opening_plies);
  }
  if (parameters.has("reason")) {
    record.result = parse_result(parameters.text("result"));
    record.reason = parse_reason(parameters.text("reason"));
  }
  // As a file's line is checked.
  return record_json(parse_record(format_record(record, game.shape()), game.shape()), game.shape());
}

}  // namespace connectk::play
