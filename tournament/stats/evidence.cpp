#include "tournament/stats/evidence.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <optional>

namespace connectk {
namespace {

// For each game, whether one with a lower index is just the same.
std::vector<bool> find_repeats(const Results& results) {
  // A hash table with linear probing, in which 0 is a free slot. It is quicker than sorting.
  std::vector<std::uint64_t> seen(std::bit_ceil<std::uint64_t>(results.played() * 3 / 2 + 1));
  const std::size_t mask = seen.size() - 1;
  std::vector<bool> repeats(results.end());
  for (GameIndex index = 0; index < results.end(); ++index) {
    if (!results[index].played()) continue;
    const std::uint64_t key = std::max<std::uint64_t>(results[index].fingerprint, 1);
    std::size_t slot = key & mask;
    while (seen[slot] != 0 && seen[slot] != key) slot = (slot + 1) & mask;
    repeats[index] = std::exchange(seen[slot], key) == key;
  }
  return repeats;
}

// What one pairing has played so far.
struct Walk {
  PairCounts* counts = nullptr;
  std::uint16_t first_opening = 0;
  std::uint32_t laps = 0;
  std::uint32_t place = 0;  // Among the meetings, once all are known.

  std::uint64_t step_to(std::uint16_t opening) {
    if (laps == 0) first_opening = opening;
    if (opening == first_opening) ++laps;
    return std::uint64_t{laps} << 16 | opening;
  }
};

void keep_only_shared(std::vector<OpenedPair>& pairs) {
  // Stable, so that sums are made in one order with any standard library.
  std::ranges::stable_sort(pairs, {}, &OpenedPair::opening);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const bool as_last = kept > 0 && pairs[kept - 1].opening == pairs[i].opening;
    const bool as_next = i + 1 < pairs.size() && pairs[i + 1].opening == pairs[i].opening;
    if (as_last || as_next) pairs[kept++] = pairs[i];
  }
  pairs.resize(kept);
}

}  // namespace

Evidence gather_evidence(std::span<const PlayerRecord> players, const Results& results) {
  const std::vector<bool> repeats = find_repeats(results);
  Evidence evidence;
  std::vector<Walk> walks(players.size() * players.size());
  const auto walk_number = [&](std::size_t lower, std::size_t higher) {
    return static_cast<std::uint32_t>(lower * players.size() + higher);
  };
  const auto by_chance = [&](const GameSummary& game) {
    return players[game.first].random || players[game.second].random;
  };
  for (GameIndex start = 0; start < results.end(); start += 2) {
    OpenedPair pair;
    std::optional<GameSummary> rated;
    for (const GameIndex index : {start, start + 1}) {
      const GameSummary game = results[index];
      if (!game.played()) continue;
      if (!repeats[index]) ++evidence.distinct_games;
      if (repeats[index] && !by_chance(game)) continue;
      ++evidence.rated_games;
      (game.first < game.second ? pair.home : pair.away) = game.result;
      rated = game;
    }
    if (!rated) continue;
    const auto [lower, higher] = std::minmax(rated->first, rated->second);
    pair.pairing = walk_number(lower, higher);
    Walk& walk = walks[pair.pairing];
    if (!walk.counts) walk.counts = &evidence.meetings[{lower, higher}];
    ++(*walk.counts)(pair.home, pair.away);
    // The empty board is no draw from among openings, and chance makes its games differ.
    if (players.size() == 2 || (rated->opening == 0 && by_chance(*rated))) continue;
    pair.opening = walk.step_to(rated->opening);
    evidence.shared.push_back(pair);
  }
  keep_only_shared(evidence.shared);
  std::uint32_t place = 0;
  for (const auto& [agents, counts] : evidence.meetings) {
    walks[walk_number(agents.first, agents.second)].place = place++;
  }
  for (OpenedPair& pair : evidence.shared) pair.pairing = walks[pair.pairing].place;
  return evidence;
}

std::vector<int> find_tiers(int agents, const Meetings& meetings) {
  std::vector<std::bitset<max_agents>> scored(agents);
  for (const auto& [pair, counts] : meetings) {
    const auto note = [&](int first, int second, Result result) {
      if (result == Result::open) return;
      if (result != Result::second_wins) scored[first].set(second);
      if (result != Result::first_wins) scored[second].set(first);
    };
    for (const Result home : PairCounts::results) {
      for (const Result away : PairCounts::results) {
        if (counts(home, away) == 0) continue;
        note(pair.first, pair.second, home);
        note(pair.second, pair.first, away);
      }
    }
  }
  // Warshall's transitive closure.
  for (int via = 0; via < agents; ++via) {
    scored[via].set(via);
    for (auto& from : scored) {
      if (from[via]) from |= scored[via];
    }
  }
  std::vector<int> tiers(agents);
  for (int agent = 0; agent < agents; ++agent) {
    while (!scored[agent][tiers[agent]] || !scored[tiers[agent]][agent]) ++tiers[agent];
  }
  return tiers;
}

}  // namespace connectk
