// A file of saved games, line by line: JSON objects, of which the first is a header. A line with
// "moves" is a game. Readers pass over fields that they do not know, so adding one needs no new
// version. A record that was read is legal on its board, and its result agrees with its moves.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <connectk/game.hpp>

#include "util/json_writer.hpp"

namespace connectk {

inline constexpr int games_file_version = 1;

inline constexpr std::string_view written_file = "written";

struct PlayerRecord {
  std::string name;
  std::string agent;     // Such as "alphabeta:depth=8".
  bool random = false;   // Whether it chooses by chance, so that a repeated game is no replay.
  int version = 0;       // In a ladder, from 1. One that was superseded is named NAME@VERSION.
  bool retired = false;  // In a ladder: it keeps its games, and plays no more.
  // Of a bot with files: a hash of its options that has their contents in place of their paths, and
  // by name the hash of each file of its own that it has loaded, or `written_file`.
  std::string signature{};
  std::map<std::string, std::string> files{};

  friend bool operator==(const PlayerRecord&, const PlayerRecord&) = default;
};

struct GamesHeader {
  Shape shape;
  // Of a tournament; both are empty for games that belong to none.
  std::map<std::string, std::string> event;
  std::vector<PlayerRecord> players;
  std::map<std::string, std::string> left_out;  // By name, why an agent did not load.

  friend bool operator==(const GamesHeader&, const GamesHeader&) = default;
};

// Why a game ended. The last three are forfeits.
enum class Reason : std::uint8_t { none, line, full, time, illegal, crash };

constexpr bool is_forfeit(Reason reason) { return reason >= Reason::time; }

// As the board shows it: a line, a full board, or none while the game is open.
Reason reason_of(const Game& game);

// As a file has them, such as "draw" and "crash"; empty for an open game.
std::string_view word_for(Result result);
std::string_view word_for(Reason reason);
Result parse_result(std::string_view word);
Reason parse_reason(std::string_view word);

// What one side spent on the moves that it chose.
struct Thinking {
  std::chrono::nanoseconds total{};
  std::chrono::nanoseconds longest{};  // Of one move.

  void add(std::chrono::nanoseconds move) {
    total += move;
    if (move > longest) longest = move;
  }

  friend bool operator==(const Thinking&, const Thinking&) = default;
};

struct GameRecord {
  std::int64_t id = 1;
  std::string first;
  std::string second;
  std::vector<Column> moves;
  int opening_plies = 0;  // So many of the moves were given, not chosen.
  Result result = Result::open;
  Reason reason = Reason::none;
  std::string detail;                               // What went wrong in a forfeit.
  std::optional<std::array<Thinking, 2>> thinking;  // By seat, if the game was timed.
  std::string output;  // In a forfeit, the loser's last output, such as a traceback.

  friend bool operator==(const GameRecord&, const GameRecord&) = default;
};

// A name and an error for each.
std::vector<JsonObject> left_out_json(const std::map<std::string, std::string>& errors);

// Each without a line end. An open game has null for its result and reason.
std::string format_header(const GamesHeader& header);
std::string format_record(const GameRecord& record, Shape shape);

// Both throw an Error that gives the cause; the caller adds the file and the line. A later line
// may be a game, a header that replaces the one before it, or something else, which means nothing.
GamesHeader parse_header(std::string_view line);
std::variant<std::monostate, GamesHeader, GameRecord> parse_later_line(std::string_view line,
                                                                       Shape shape);

}  // namespace connectk
