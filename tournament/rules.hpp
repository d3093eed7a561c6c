// All that a schedule depends on. The header of games.jsonl holds it, so the standings of any
// format can be made again without the config.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/game_record.hpp"
#include "tournament/formats/formats.hpp"
#include "tournament/match_statistics.hpp"

namespace connectk {

std::string_view name_of(Format format);

// Throws an Error that names the nearest format.
Format parse_format(std::string_view name);

inline constexpr int max_tiebreak_pairs = 1000;
inline constexpr double max_sprt_elo = 200;
inline constexpr double least_sprt_risk = 1e-6;
inline constexpr double most_sprt_risk = 0.4;

struct Rules {
  Format format = Format::round_robin;
  std::vector<PlayerRecord> players;  // At least two, in the order of their seeding.
  int games = 100;                    // A pairing; even.
  int challengers = 1;                // In a gauntlet, so many of the first agents meet the rest.
  int rounds = 1;                     // Of a Swiss event.
  int tiebreak_pairs = 5;             // At most, for a level match of a knockout.
  std::optional<Sprt> sprt;           // Only for two agents, where `games` is then the most.

  int agents() const { return static_cast<int>(players.size()); }

  // Whether pairings depend on results. If so, more games a pairing would change later rounds.
  bool pairs_by_results() const { return format == Format::swiss || format == Format::knockout; }
};

// Sets the header's players, and those keys of its event that the format uses.
void write_rules(const Rules& rules, GamesHeader& header);

// Throws an Error if a key is missing or out of range.
Rules read_rules(const GamesHeader& header);

}  // namespace connectk
