// The standings of an event of any format, from nothing but its header and its games.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <connectk/standings.hpp>

#include "core/game_record.hpp"
#include "tournament/run/results.hpp"

namespace connectk {

// Ids of games, both included.
struct IdRange {
  std::int64_t first = 0;
  std::int64_t last = 0;
};

struct EventSummary {
  Standings standings;
  // Where later games depend on results, only those of the first unfinished stage are known.
  std::vector<IdRange> missing;
  std::int64_t missing_games = 0;
};

// The most games that the event can have. Throws an Error if the header describes no event.
GameIndex games_of(const GamesHeader& header);

// Throws an Error also if a game is between other agents than the schedule gives.
EventSummary summarize(const GamesHeader& header, const Results& results);

// "3-4, 9 and 12 more ranges".
std::string format_ranges(std::span<const IdRange> ranges);

}  // namespace connectk
