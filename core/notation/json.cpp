// A position as a JSON object or a dict of Python: a board, or the moves that connectk writes.
#include <nlohmann/json.hpp>

#include "core/notation/metadata.hpp"

namespace connectk::notation {
namespace {

using Json = nlohmann::json;
using Boards = std::vector<const Json*>;

constexpr int kaggle_full_column = -99;
constexpr int deepest = 4;

Json parse(std::string_view text) {
  if (text.ends_with(',')) text.remove_suffix(1);
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> from_python{
      {{"'", "\""}, {"none", "null"}, {"array(", "("}, {"tensor(", "("}, {"(", "["}, {")", "]"}}};
  Json object = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (object.is_object()) return object;
  std::string json(text);
  for (const auto& [python, plain] : from_python) json = replaced(json, python, plain);
  if (Json::accept(json) && json.starts_with('{')) return Json::parse(json);
  throw Error("this is no whole object of JSON, nor dict of Python");
}

// A list or an object is only named, since it may be nested too deeply to write out.
std::string text_of(const Json& value) {
  if (value.is_structured()) return value.type_name();
  if (value.is_string()) return value.get<std::string>();
  return value.is_number_float() ? fmt::format("{}", value.get<double>()) : value.dump();
}

// As the board form reads it.
std::string cells_text(const Json& value, int depth = 0) {
  if (!value.is_array()) return fmt::format("'{}'", normalized(text_of(value)));
  if (depth == deepest) throw Error("the board is nested too deeply for width x height cells");
  std::string text;
  for (const Json& item : value) text += cells_text(item, depth + 1) + ',';
  return '[' + text + ']';
}

// Reads the fields of an object and of those within it, and collects what may be boards.
void read_fields(const Json& object, ReadOptions& options, Boards& boards, int depth = 0) {
  for (const auto& [key, value] : object.items()) {
    read_field(key, text_of(value), options);
    if (value.is_string() && is_one_of(key, " board grid fen ")) boards.push_back(&value);
    if (value.is_array() && is_one_of(key, " board grid cells state ")) boards.push_back(&value);
    // Other objects tell of something else, such as an agent or the last move.
    const auto is_named = [&name = key](std::string_view part) { return contains(name, part); };
    if (!value.is_object() || depth == deepest) continue;
    if (value.contains("board") || value.contains("grid") ||
        std::ranges::any_of(
            words_of("conf cfg rule game env set opt param spec state obs board size dim info"),
            is_named)) {
      read_fields(value, options, boards, depth + 1);
    }
  }
}

Game read_game(const Json& object, ReadOptions options) {
  // Moves in JSON are connectk's own, which always count from 1.
  options.first_column = FirstColumn::one;
  Boards found;
  read_fields(object, options, found);
  for (const char* key : {"moves", "position"}) {
    if (!object.contains(key) || !object[key].is_string()) continue;
    found = {&object[key]};
    if (object.contains("board") && object["board"].is_array()) found.push_back(&object["board"]);
  }
  if (found.empty()) throw Error(R"(it needs a "board", or a "position", which must be text)");
  const auto read = [&](const Json* value) {
    return value->is_string() ? read_carried(text_of(*value), options).game
                              : read_board(cells_text(*value), options).game;
  };
  Game game = read(found[0]);
  for (const Json* other : std::span(found).subspan(1)) {
    if (format_fen(read(other)) == format_fen(game)) continue;
    throw refusal("it has both {} and {}; keep one", format_position(game),
                  format_fen(read(other)));
  }
  return game;
}

Claim read_claims(const Json& object, Shape shape) {
  const auto has = [&](const char* key) { return object.contains(key) && !object[key].is_null(); };
  Claim claim = has("score") ? read_claim(text_of(object["score"]), shape) : Claim();
  // Without the field, a weak answer shows by bounds that its score does not meet.
  const auto misses = [&](const char* key) { return has(key) && object[key] != object["score"]; };
  claim.weak = (has("weak") && object["weak"] == true) ||
               (claim.score && std::abs(*claim.score) == 1 && (misses("lower") || misses("upper")));
  for (const char* key : {"move score", "columns"}) {
    if (!has(key) || !object[key].is_array()) continue;
    if (std::ssize(object[key]) != shape.width()) {
      throw refusal("expected a score for each column, not {}", object[key].size());
    }
    claim.columns.clear();
    for (const Json& score : object[key]) {
      const bool full = score.is_null() ||
                        (score == kaggle_full_column && shape.cells() / 2 < -kaggle_full_column);
      claim.columns.push_back(full ? std::nullopt : read_claim(text_of(score), shape).score);
    }
  }
  return claim;
}

}  // namespace

bool resembles_json(std::string_view text, Shape /*shape*/) { return text.starts_with('{'); }

Entry read_json(std::string_view text, const ReadOptions& options) {
  const Json object = parse(text);
  // Beside Kaggle's fields alone, a version is somebody else's.
  const bool is_ours = object.contains("position") && object.contains("version");
  if (is_ours) check_data_set_version(text_of(object["version"]));
  return {read_game(object, options), read_claims(object, options.shape)};
}

}  // namespace connectk::notation
