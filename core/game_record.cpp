#include "core/game_record.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <span>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <connectk/error.hpp>
#include <connectk/notation.hpp>

#include "core/shape_json.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

using Json = nlohmann::json;
using Words = std::span<const std::string_view>;

constexpr std::string_view file_format = "connectk-games";

// In the order of Result and of Reason, whose first value is written as null.
constexpr std::array<std::string_view, 3> result_words{"first", "second", "draw"};
constexpr std::array<std::string_view, 5> reason_words{"line", "full", "time", "illegal", "crash"};

template <class Enum>
std::optional<std::string_view> word_for(Enum value, Words words) {
  if (value == Enum{}) return std::nullopt;
  return words[static_cast<std::size_t>(value) - 1];
}

Json parse_object(std::string_view line) {
  Json object = Json::parse(line, nullptr, /*allow_exceptions=*/false);
  if (object.is_object()) return object;
  throw Error("expected one JSON object a line, in UTF-8, not " + quoted(line));
}

const Json& field(const Json& object, std::string_view key, Json::value_t type,
                  std::string_view expected) {
  const auto found = object.find(std::string(key));
  if (found == object.end()) throw Error(fmt::format("{} is missing", quoted(key)));
  if (found->type() != type) throw Error(fmt::format("{} must be {}", quoted(key), expected));
  return *found;
}

const std::string& text_field(const Json& object, std::string_view key) {
  return field(object, key, Json::value_t::string, "text").get_ref<const std::string&>();
}

// As a config's name is read, so that a file which has it unrevealed is of the same agent.
std::string name_field(const Json& object, std::string_view key) {
  return revealed(text_field(object, key));
}

template <class Number>
Number number_field(const Json& object, std::string_view key) {
  const auto number =
      field(object, key, Json::value_t::number_unsigned, "a whole number").get<std::uint64_t>();
  if (number > std::numeric_limits<Number>::max()) throw Error(quoted(key) + " is too large");
  return static_cast<Number>(number);
}

template <class Enum>
Enum word_field(const Json& object, std::string_view key, Words words) {
  if (object.contains(key) && object[key].is_null()) return Enum{};
  return static_cast<Enum>(find_word(key, text_field(object, key), words) + 1);
}

Game game_field(const Json& object, std::string_view key, Shape shape) {
  const std::string& text = text_field(object, key);
  try {
    return parse_moves(text, shape);
  } catch (const Error& error) {
    throw error.at(std::string(key));
  }
}

std::array<std::chrono::nanoseconds, 2> times_field(const Json& object, std::string_view key) {
  constexpr std::string_view expected = "a list of two whole numbers";
  const Json& list = field(object, key, Json::value_t::array, expected);
  const auto is_time = [](const Json& item) {
    return item.is_number_unsigned() && item.get<std::int64_t>() >= 0;
  };
  if (list.size() != 2 || !is_time(list[0]) || !is_time(list[1])) {
    throw Error(fmt::format("{} must be {}", quoted(key), expected));
  }
  return {std::chrono::nanoseconds(list[0].get<std::int64_t>()),
          std::chrono::nanoseconds(list[1].get<std::int64_t>())};
}

bool is_header(const Json& object) {
  return object.contains("format") && object["format"] == file_format;
}

GamesHeader to_header(const Json& object) {
  if (const int version = number_field<int>(object, "version"); version != games_file_version) {
    throw Error(unknown_version("file", std::to_string(version), games_file_version));
  }
  GamesHeader header{Shape(number_field<int>(object, "width"), number_field<int>(object, "height"),
                           number_field<int>(object, "k"))};
  if (!object.contains("event")) return header;
  const Json& event = field(object, "event", Json::value_t::object, "an object");
  for (const auto& item : event.items()) header.event[item.key()] = text_field(event, item.key());
  for (const Json& player : field(object, "players", Json::value_t::array, "a list")) {
    header.players.push_back(
        {name_field(player, "name"), name_field(player, "agent"),
         field(player, "random", Json::value_t::boolean, "true or false").get<bool>()});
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

GameRecord to_record(const Json& object, Shape shape) {
  const Game game = game_field(object, "moves", shape);
  const Game opening = game_field(object, "opening", shape);
  if (!std::ranges::equal(opening.moves(),
                          game.moves().first(std::min(opening.ply(), game.ply())))) {
    throw Error("the moves do not begin with the opening");
  }
  GameRecord record{.id = number_field<std::int64_t>(object, "id"),
                    .first = name_field(object, "first"),
                    .second = name_field(object, "second"),
                    .moves = {game.moves().begin(), game.moves().end()},
                    .opening_plies = opening.ply(),
                    .result = word_field<Result>(object, "result", result_words),
                    .reason = word_field<Reason>(object, "reason", reason_words),
                    .detail = object.contains("detail") ? text_field(object, "detail") : ""};
  if (object.contains("thinking_ns")) {
    const auto total = times_field(object, "thinking_ns");
    const auto longest = times_field(object, "longest_ns");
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

std::string format_header(const GamesHeader& header) {
  JsonObject object;
  object.add("format", file_format)
      .add("version", games_file_version)
      .add_all(shape_json(header.shape));
  if (header.event.empty()) return object.text();
  JsonObject event;
  for (const auto& [key, value] : header.event) event.add(key, value);
  std::vector<JsonObject> players;
  for (const auto& [name, agent, random] : header.players) {
    players.emplace_back().add("name", name).add("agent", agent).add("random", random);
  }
  return object.add("event", event).add("players", players).text();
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
  if (record.thinking) {
    const auto& [first, second] = *record.thinking;
    object.add("thinking_ns", std::vector{first.total.count(), second.total.count()})
        .add("longest_ns", std::vector{first.longest.count(), second.longest.count()});
  }
  return object.text();
}

GamesHeader parse_header(std::string_view line) {
  const Json object = parse_object(line);
  if (!is_header(object)) {
    throw Error(
        fmt::format(R"(expected a header with "format":"{}", not {})", file_format, quoted(line)));
  }
  return to_header(object);
}

std::variant<std::monostate, GamesHeader, GameRecord> parse_later_line(std::string_view line,
                                                                       Shape shape) {
  const Json object = parse_object(line);
  if (object.contains("moves")) return to_record(object, shape);
  if (is_header(object)) return to_header(object);
  return {};
}

bool is_whole_json(std::string_view line) { return Json::accept(line); }

}  // namespace connectk
