// All that a schedule depends on. The header of games.jsonl holds it, so the standings of any
// format can be made again without the config.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "core/game_record.hpp"
#include "tournament/formats/formats.hpp"
#include "tournament/stats/match_statistics.hpp"

namespace connectk {

// Throws an Error that names the nearest format.
const Format* parse_format(std::string_view name);

inline constexpr double max_sprt_elo = 200;
inline constexpr double least_sprt_risk = 1e-6;
inline constexpr double most_sprt_risk = 0.4;

// A header without it is of an event with shared openings.
inline constexpr const char* own_openings_key = "own_openings";

// A round robin of these agents, less the games that earlier steps have given them.
struct LadderStep {
  std::vector<int> agents;  // In rising order.
  int games = 0;

  friend bool operator==(const LadderStep&, const LadderStep&) = default;
};

struct Rules {
  const Format* format = &round_robin_format;  // Never null.
  std::vector<PlayerRecord> players;           // At least two, in the order of their seeding.
  int games = 100;                             // A pairing; even.
  std::map<std::string_view, int> settings;    // Those of the format's keys that were given.
  std::optional<Sprt> sprt;   // Only for two agents, where `games` is then the most.
  std::optional<int> anchor;  // The agent that is rated 0. It changes no game.
  // All pairings play the same openings, as in an event that version 0.1 began.
  bool shared_openings = false;
  std::vector<LadderStep> steps;  // Of a ladder: one for each run that changed its agents or games.

  int agents() const { return static_cast<int>(players.size()); }

  // Throws an Error that names the nearest agent.
  int number_of(std::string_view name) const;

  // As it was given, or else the usual value.
  int setting(const FormatKey& key) const;

  // Takes the key's value from a config or a header. Throws an Error if it is out of range.
  void set(const FormatKey& key, std::string_view text);
};

// Sets the header's players, and those keys of its event that the format uses.
void write_rules(const Rules& rules, GamesHeader& header);

// Throws an Error if a key is missing or out of range.
Rules read_rules(const GamesHeader& header);

}  // namespace connectk
