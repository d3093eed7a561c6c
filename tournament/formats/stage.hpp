// The games of one stage. Every pairing plays one pair of games before any plays its next, so an
// unfinished stage is balanced, and more openings only add games at its end.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "tournament/formats/schedule.hpp"
#include "tournament/run/results.hpp"

namespace connectk {

using Pairing = std::pair<int, int>;

// What `agent` scored in a game that it played: 0, 1 or 2.
inline int half_points(const GameSummary& game, int agent) {
  if (game.result == Result::draw) return 1;
  return (game.result == Result::first_wins) == (std::cmp_equal(game.first, agent)) ? 2 : 0;
}

// The opening of two agents' pair of games with this number. Agents that join later change nothing.
inline OpeningChoice opening_of(int one, int other, int pair) {
  const auto [lower, higher] = std::minmax(one, other);
  return {.walk = higher * (higher - 1) / 2 + lower, .step = pair};
}

struct Stage {
  std::vector<Pairing> pairings;
  GameIndex begin = 0;
  int first_opening = 0;
  int openings = 0;
  bool shared_openings = false;  // As in Rules.

  GameIndex end() const { return begin + 2 * std::ssize(pairings) * openings; }

  Fixture fixture(GameIndex index) const {
    const GameIndex pair = (index - begin) / 2;
    auto [first, second] = pairings[pair % std::ssize(pairings)];
    if (index % 2 == 1) std::swap(first, second);
    const int step = first_opening + static_cast<int>(pair / std::ssize(pairings));
    return {first, second,
            shared_openings ? OpeningChoice{.step = step} : opening_of(first, second, step)};
  }

  // For each pairing, the wins of its first agent less those of its second. All games are played.
  std::vector<int> leads(const Results& results) const {
    std::vector<int> lead(pairings.size());
    for (GameIndex index = begin; index < end(); ++index) {
      const std::size_t i = (index - begin) / 2 % pairings.size();
      lead[i] += half_points(results[index], pairings[i].first) - 1;
    }
    return lead;
  }
};

}  // namespace connectk
