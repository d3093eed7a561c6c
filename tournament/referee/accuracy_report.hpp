// An event's games held against perfect play, added up for each agent. It reads the cache and never
// searches. Every game counts, be it a repeat or a forfeit; the moves of its opening do not.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include <connectk/standings.hpp>

#include "core/game_record.hpp"
#include "tournament/referee/cache.hpp"
#include "tournament/referee/worst_moves.hpp"
#include "tournament/run/results.hpp"
#include "util/json_writer.hpp"

namespace connectk {

// Moves that are proven to pass a test, proven to fail it, or neither.
struct MoveCounts {
  std::int64_t passed = 0;
  std::int64_t failed = 0;
  std::int64_t open = 0;

  // Of the proven moves, if those are nearly all. Otherwise they are no fair sample: on a large
  // board they are the last few of each game, which are nearly always good.
  std::optional<double> share() const;

  // The least and the most that the share of all moves can be, if most of them are proven.
  std::optional<std::pair<double, double>> range() const;
};

struct AgentAccuracy {
  std::int64_t moves = 0;
  MoveCounts good;            // The outcome is kept.
  MoveCounts perfect;         // The score is kept.
  MoveCounts good_at_stake;   // Where the position was not lost already.
  std::int64_t unproven = 0;  // Either of the first two tests is open.

  // These count games.
  std::int64_t wins_held = 0;
  std::int64_t wins_thrown_away = 0;
  std::int64_t draws_lost = 0;

  // Results by what the opening was worth to the agent.
  Tally from_won;
  Tally from_drawn;
  Tally from_lost;
  Tally from_unknown;

  WorstMoves worst;

  // From the openings of known value: what perfect play by both sides gives, and what it scored.
  double points_due() const;
  double points_scored() const;
};

struct AccuracyReport {
  std::map<std::string, AgentAccuracy> agents;  // By the names that they have now.
  std::int64_t games = 0;
  std::int64_t proven_games = 0;    // Wholly.
  std::int64_t unjudged_games = 0;  // The solver has not seen them, or was stopped.

  // What a reader must know to trust the figures.
  std::vector<std::string> notes() const;
};

// Those of the folder's log that `results` has, since the event may have gone on. Returns the log's
// last header, or nothing if it was stopped.
std::optional<GamesHeader> for_each_game(const std::filesystem::path& folder,
                                         const Results& results,
                                         const std::function<void(const GameRecord&)>& take,
                                         const std::stop_token& stop = {});

// Nothing if none of the games has been judged, or if it was stopped.
std::optional<AccuracyReport> accuracy_of(const std::filesystem::path& folder,
                                          const Results& results, const JudgementCache& cache,
                                          const std::stop_token& stop = {});

// For --json and the page alike, with the agents in the order of the standings.
JsonObject to_json(const AccuracyReport& accuracy, const Standings& standings);

}  // namespace connectk
