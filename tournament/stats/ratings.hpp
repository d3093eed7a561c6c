// One fit of every agent's strength, and of the first move's worth, to all games together. Every
// figure is finite and every interval has a width. docs/algorithms.md explains the method.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include <connectk/game.hpp>
#include <connectk/standings.hpp>

#include "tournament/stats/cholesky.hpp"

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

 private:
  static std::size_t slot(Result home, Result away) {
    return static_cast<std::size_t>(home) * results.size() + static_cast<std::size_t>(away);
  }

  std::array<std::int64_t, results.size() * results.size()> counts_{};
};

// By the two agents' numbers, the lower first. Only agents that met have an entry.
using Meetings = std::map<std::pair<int, int>, PairCounts>;

struct Ratings {
  // Each against the average of its group. That of an agent who met nobody means nothing.
  std::vector<Rating> agents;
  // Agents that are linked by games share a number. Ratings compare only within a group.
  std::vector<int> groups;
  Rating first_move;
  Matrix covariance;  // Of the agents' ratings and, last, the first move's.

  // The likelihood of superiority: how sure it is that `one` is the stronger, from 0 to 1.
  std::optional<double> superiority(int one, int other) const;
};

Ratings fit_ratings(int agents, const Meetings& meetings);

}  // namespace connectk
