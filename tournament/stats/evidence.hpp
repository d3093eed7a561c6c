// The games that the ratings rest on, and which of them are not independent.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <connectk/game.hpp>

#include "core/game_record.hpp"
#include "tournament/run/results.hpp"

namespace connectk {

// The games of two agents, counted by pairs, since two games from one opening are not independent.
class PairCounts {
 public:
  static constexpr std::array results{Result::open, Result::first_wins, Result::second_wins,
                                      Result::draw};

  // By the result when the agent with the lower number moved first, and when the other did.
  // Result::open stands for a game that does not count.
  std::int64_t& operator()(Result home, Result away) { return counts_[slot(home, away)]; }
  std::int64_t operator()(Result home, Result away) const { return counts_[slot(home, away)]; }

  std::int64_t total() const {
    return std::accumulate(counts_.begin(), counts_.end(), std::int64_t{0});
  }

 private:
  static std::size_t slot(Result home, Result away) {
    return static_cast<std::size_t>(home) * results.size() + static_cast<std::size_t>(away);
  }

  std::array<std::int64_t, results.size() * results.size()> counts_{};
};

// By the two agents' numbers, the lower first. Only agents that met have an entry.
using Meetings = std::map<std::pair<int, int>, PairCounts>;

// A pair of games, with the opening that it was played from.
struct OpenedPair {
  std::uint64_t opening = 0;
  std::uint32_t pairing = 0;  // Its agents' place among the Meetings.
  Result home = Result::open;
  Result away = Result::open;
};

struct Evidence {
  Meetings meetings;
  // Those of the meetings' pairs whose opening another pair has too, by opening. Once a pairing
  // comes round to its first opening again there are no others to be had, and a longer event would
  // play the same ones; so each lap through them counts as new openings.
  std::vector<OpenedPair> shared;
  std::int64_t distinct_games = 0;
  std::int64_t rated_games = 0;  // All but the replays of deterministic agents.
};

Evidence gather_evidence(std::span<const PlayerRecord> players, const Results& results);

// Numbers the agents, so that two share a number if each took a point from the other, maybe by way
// of others. The likelihood alone would put no bound on a gap between two such tiers.
std::vector<int> find_tiers(int agents, const Meetings& meetings);

}  // namespace connectk
