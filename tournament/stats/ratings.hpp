// One fit of every agent's strength, and of the first move's worth, to all games together. Every
// figure is finite and every interval has a width. docs/algorithms.md explains the method.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include <connectk/standings.hpp>

#include "tournament/stats/cholesky.hpp"
#include "tournament/stats/evidence.hpp"

namespace connectk {

struct Ratings {
  // Each against the average of its group. That of an agent who met nobody means nothing.
  std::vector<Rating> agents;
  // Agents that are linked by games share a number. Ratings compare only within a group.
  std::vector<int> groups;
  Rating first_move;
  Matrix covariance;  // Of the agents' ratings and, last, the first move's.

  // Widens the intervals: each agent's margin and its bias add as squares.
  void allow_for(const Vector& bias);

  // What `one` is rated above `other`. Nothing if they are of different groups.
  std::optional<Rating> lead(int one, int other) const;
  double variance_of_lead(int one, int other) const;

  // The likelihood of superiority: how sure it is that `one` is the stronger, from 0 to 1.
  std::optional<double> superiority(int one, int other) const;
};

Ratings fit_ratings(int agents, const Meetings& meetings, std::span<const OpenedPair> shared = {});

}  // namespace connectk
