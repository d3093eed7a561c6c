// A position as a JSON object: Kaggle's "board", or the "position" that connectk itself writes.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <connectk/error.hpp>

#include "core/notation/forms.hpp"
#include "util/text.hpp"

namespace connectk::notation {
namespace {

using Json = nlohmann::json;

constexpr int kaggle_full_column = -99;

// A list or an object is only named, since it may be nested too deeply to write out.
std::string text_of(const Json& value) {
  if (value.is_structured()) return value.type_name();
  if (value.is_string()) return value.get<std::string>();
  return value.is_number_float() ? fmt::format("{}", value.get<double>()) : value.dump();
}

Game read_board(const Json& board, Shape shape) {
  if (!board.is_array()) throw Error("'board' must be a list of 0, 1 and 2");
  Discs cells;
  const auto add = [&](const Json& cell) {
    const std::string text = text_of(cell);
    if (text != "0" && text != "1" && text != "2") {
      throw Error(fmt::format("cell {} is {}, not 0, 1 or 2", cells.size() + 1, quoted(text)));
    }
    cells.emplace_back();
    if (text != "0") cells.back() = text == "1" ? Player::first : Player::second;
  };
  for (const Json& item : board) {
    if (!item.is_array()) {
      add(item);
      continue;
    }
    check_rule("width", std::to_string(item.size()), shape);
    for (const Json& cell : item) add(cell);
  }
  return game_from_rows(cells, shape);
}

Game read_game(const Json& object, const Dialect& dialect) {
  const Json none;
  const auto field = [&](const char* key) -> const Json& {
    return object.contains(key) ? object[key] : none;
  };
  const Json& moves = field("position").is_string() ? field("position") : field("moves");
  if (!moves.is_string()) {
    if (field("board").is_null() && !(moves.is_null() && field("position").is_null())) {
      throw Error(R"(the moves must be text, as in {"position": "4453"})");
    }
    if (field("board").is_null()) throw Error("the JSON has neither 'board' nor 'position'");
    return read_board(field("board"), dialect.shape);
  }
  // These are connectk's own, which always count from 1.
  Game game = read_carried(text_of(moves), {dialect.shape}).game;
  if (field("board").is_array()) {
    const std::string board = format_fen(read_board(field("board"), dialect.shape));
    if (board != format_fen(game)) {
      throw Error(fmt::format("'board' is {}, but the moves lead to {}; keep one", board,
                              format_fen(game)));
    }
  }
  return game;
}

std::vector<std::optional<int>> read_column_scores(const Json& list, Shape shape) {
  if (std::ssize(list) != shape.width()) {
    throw Error(fmt::format("expected a score for each of {}, not {}",
                            counted(shape.width(), "column"), list.size()));
  }
  std::vector<std::optional<int>> scores;
  for (const Json& score : list) {
    const bool full =
        score.is_null() || (score == kaggle_full_column && shape.cells() / 2 < -kaggle_full_column);
    scores.push_back(full ? std::nullopt : read_claim(text_of(score), shape).score);
  }
  return scores;
}

bool resembles_json(std::string_view text, Shape /*shape*/) { return text.starts_with('{'); }

Entry read_json(std::string_view text, const Dialect& dialect) {
  const Shape shape = dialect.shape;
  if (text.ends_with(',')) text.remove_suffix(1);
  const Json object = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!object.is_object()) throw Error("this is not valid JSON; write one whole object a line");
  // Beside Kaggle's fields alone, a version is somebody else's.
  if (object.contains("position") && object.contains("version")) {
    check_data_set_version(text_of(object["version"]));
  }
  for (const auto& item : object.items()) check_rule(item.key(), text_of(item.value()), shape);
  Entry entry{read_game(object, dialect)};
  if (object.contains("mark") &&
      text_of(object["mark"]) != std::to_string(index_of(entry.game.to_move()) + 1)) {
    throw Error(fmt::format("'mark' is {}, but after {} it is the other side's move",
                            quoted(text_of(object["mark"])), counted(entry.game.ply(), "disc")));
  }
  if (object.contains("score") && !object["score"].is_null()) {
    entry.claim = read_claim(text_of(object["score"]), shape);
  }
  for (const char* key : {"move score", "columns"}) {
    if (!object.contains(key) || !object[key].is_array()) continue;
    entry.claim.columns = read_column_scores(object[key], shape);
  }
  return entry;
}

}  // namespace

constinit const Form json_form{"JSON", resembles_json, read_json};

}  // namespace connectk::notation
