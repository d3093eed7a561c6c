#include "core/game_record.hpp"

#include <algorithm>
#include <limits>
#include <span>

#include <fmt/core.h>

#include <connectk/error.hpp>
#include <connectk/notation.hpp>

#include "core/shape_json.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

using Words = std::span<const std::string_view>;

constexpr std::string_view file_format = "connectk-games";
constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();

// In the order of Result and of Reason, whose first value is written as null.
constexpr std::array<std::string_view, 3> result_words{"first", "second", "draw"};
constexpr std::array<std::string_view, 5> reason_words{"line", "full", "time", "illegal", "crash"};

template <class Enum>
std::optional<std::string_view> word_for(Enum value, Words words) {
  if (value == Enum{}) return std::nullopt;
  return words[static_cast<std::size_t>(value) - 1];
}

// As a config's name is read, so that a file which has it unrevealed is of the same agent.
std::string name_field(const Fields& fields, std::string_view key) {
  return revealed(fields.text(key));
}

// A null is the first value, but a missing field is an error.
template <class Enum>
Enum word_field(const Fields& fields, std::string_view key, Enum (*parse)(std::string_view)) {
  if (!fields.has(key) && std::ranges::count(fields.keys(), key) > 0) return Enum{};
  return parse(fields.text(key));
}

Game game_field(const Fields& fields, std::string_view key, Shape shape) {
  const std::string& text = fields.text(key);
  try {
    return parse_moves(text, shape);
  } catch (const Error& error) {
    throw error.at(std::string(key));
  }
}

std::array<std::chrono::nanoseconds, 2> times_field(const Fields& fields, std::string_view key) {
  const std::vector<std::int64_t> times = fields.numbers(key, largest);
  if (times.size() != 2) throw Error(quoted(key) + " must be a list of two whole numbers");
  return {std::chrono::nanoseconds(times[0]), std::chrono::nanoseconds(times[1])};
}

bool is_header(const Fields& fields) { return fields.is("format", file_format); }

std::map<std::string, std::string> texts_of(const Fields& object) {
  std::map<std::string, std::string> texts;
  for (const std::string& key : object.keys()) texts[key] = object.text(key);
  return texts;
}

JsonObject object_of(const std::map<std::string, std::string>& texts) {
  JsonObject object;
  for (const auto& [key, value] : texts) object.add(key, value);
  return object;
}

PlayerRecord to_player(const Fields& fields) {
  PlayerRecord player{name_field(fields, "name"), name_field(fields, "agent"),
                      fields.flag("random")};
  if (fields.has("version")) player.version = fields.number("version");
  player.retired = fields.flag("retired");
  if (fields.has("signature")) player.signature = fields.text("signature");
  if (fields.has("files")) player.files = texts_of(fields.object("files"));
  return player;
}

JsonObject player_json(const PlayerRecord& player) {
  JsonObject object;
  object.add("name", player.name).add("agent", player.agent).add("random", player.random);
  if (player.version > 0) object.add("version", player.version).add("retired", player.retired);
  if (!player.signature.empty()) object.add("signature", player.signature);
  if (!player.files.empty()) object.add("files", object_of(player.files));
  return object;
}

GamesHeader to_header(const Fields& fields) {
  if (const int version = fields.number("version"); version != games_file_version) {
    throw Error(unknown_version("file", std::to_string(version), games_file_version));
  }
  GamesHeader header{read_shape(fields)};
  if (!fields.has("event")) return header;
  header.event = texts_of(fields.object("event"));
  for (const Fields& player : fields.objects("players"))
    header.players.push_back(to_player(player));
  if (!fields.has("left_out")) return header;
  for (const Fields& agent : fields.objects("left_out")) {
    header.left_out[name_field(agent, "name")] = agent.text("error");
  }
  return header;
}

bool ends_as_recorded(const Game& game, const GameRecord& record) {
  if (!is_forfeit(record.reason)) {
    return record.result == game.result() && record.reason == reason_of(game);
  }
  return !game.over() &&
         (record.result == Result::first_wins || record.result == Result::second_wins);
}

GameRecord to_record(const Fields& fields, Shape shape) {
  const Game game = game_field(fields, "moves", shape);
  const Game opening = game_field(fields, "opening", shape);
  if (!std::ranges::equal(opening.moves(),
                          game.moves().first(std::min(opening.ply(), game.ply())))) {
    throw Error("the moves do not begin with the opening");
  }
  GameRecord record{.id = fields.long_number("id", largest),
                    .first = name_field(fields, "first"),
                    .second = name_field(fields, "second"),
                    .moves = {game.moves().begin(), game.moves().end()},
                    .opening_plies = opening.ply(),
                    .result = word_field(fields, "result", parse_result),
                    .reason = word_field(fields, "reason", parse_reason),
                    .detail = fields.has("detail") ? fields.text("detail") : "",
                    .output = fields.has("output") ? fields.text("output") : ""};
  if (fields.has("thinking_ns")) {
    const auto total = times_field(fields, "thinking_ns");
    const auto longest = times_field(fields, "longest_ns");
    record.thinking = {Thinking{total[0], longest[0]}, Thinking{total[1], longest[1]}};
  }
  if (!ends_as_recorded(game, record)) {
    throw Error("the result and its reason do not agree with the moves");
  }
  return record;
}

}  // namespace

Reason reason_of(const Game& game) {
  if (game.winner()) return Reason::line;
  return game.over() ? Reason::full : Reason::none;
}

std::string_view word_for(Result result) { return word_for(result, result_words).value_or(""); }
std::string_view word_for(Reason reason) { return word_for(reason, reason_words).value_or(""); }

Result parse_result(std::string_view word) {
  return static_cast<Result>(find_word("result", word, result_words) + 1);
}

Reason parse_reason(std::string_view word) {
  return static_cast<Reason>(find_word("reason", word, reason_words) + 1);
}

std::vector<JsonObject> left_out_json(const std::map<std::string, std::string>& errors) {
  std::vector<JsonObject> agents;
  for (const auto& [name, error] : errors)
    agents.emplace_back().add("name", name).add("error", error);
  return agents;
}

std::string format_header(const GamesHeader& header) {
  JsonObject object;
  object.add("format", file_format)
      .add("version", games_file_version)
      .add_all(shape_json(header.shape));
  if (header.event.empty()) return object.text();
  std::vector<JsonObject> players;
  players.reserve(header.players.size());
  for (const PlayerRecord& player : header.players) players.push_back(player_json(player));
  object.add("event", object_of(header.event)).add("players", players);
  if (!header.left_out.empty()) object.add("left_out", left_out_json(header.left_out));
  return object.text();
}

std::string format_record(const GameRecord& record, Shape shape) {
  JsonObject object;
  object.add("id", record.id)
      .add("first", record.first)
      .add("second", record.second)
      .add("opening", format_moves(std::span(record.moves).first(record.opening_plies), shape))
      .add("moves", format_moves(record.moves, shape))
      .add("result", word_for(record.result, result_words))
      .add("reason", word_for(record.reason, reason_words));
  if (!record.detail.empty()) object.add("detail", record.detail);
  if (!record.output.empty()) object.add("output", record.output);
  if (record.thinking) {
    const auto& [first, second] = *record.thinking;
    object.add("thinking_ns", std::vector{first.total.count(), second.total.count()})
        .add("longest_ns", std::vector{first.longest.count(), second.longest.count()});
  }
  return object.text();
}

GamesHeader parse_header(std::string_view line) {
  const Fields fields(line, line.size());
  if (!is_header(fields)) {
    throw Error(
        fmt::format(R"(expected a header with "format":"{}", not {})", file_format, quoted(line)));
  }
  return to_header(fields);
}

std::variant<std::monostate, GamesHeader, GameRecord> parse_later_line(std::string_view line,
                                                                       Shape shape) {
  const Fields fields(line, line.size());
  if (fields.has("moves")) return to_record(fields, shape);
  if (is_header(fields)) return to_header(fields);
  return {};
}

}  // namespace connectk
