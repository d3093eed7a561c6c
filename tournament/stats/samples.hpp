// The terms of the ratings' model. It works in natural log-odds, and its unknowns are the agents'
// strengths, then the first move's.
#pragma once

#include <array>
#include <cmath>
#include <utility>

#include <connectk/game.hpp>

#include "tournament/stats/cholesky.hpp"
#include "tournament/stats/evidence.hpp"

namespace connectk {

inline double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

inline double first_players_score(Result result) {
  if (result == Result::draw) return 0.5;
  return result == Result::first_wins ? 1 : 0;
}

// A sum of unknowns: `lead` times the difference of two agents, plus `seat` times the first move.
struct WeightedSum {
  int one = 0;
  int other = 0;
  double lead = 0;
  double seat = 0;

  std::array<std::pair<std::size_t, double>, 3> terms(std::size_t unknowns) const {
    return {{{one, lead}, {other, -lead}, {unknowns - 1, seat}}};
  }

  double of(const Vector& values) const {
    return lead * (values[one] - values[other]) + seat * values.back();
  }

  void add_to(Vector& vector, double weight) const {
    for (const auto& [index, value] : terms(vector.size())) vector[index] += weight * value;
  }

  void add_square_to(Matrix& matrix, double weight) const {
    for (const auto& [index, value] : terms(matrix.size())) add_to(matrix[index], weight * value);
  }
};

// Games whose expected score is logistic(sum.of(values)).
struct Sample {
  WeightedSum sum;
  double games = 0;
  double points = 0;

  void add(Result result, double count) {
    if (result == Result::open) return;
    games += count;
    points += count * first_players_score(result);
  }

  double expected(const Vector& values) const { return logistic(sum.of(values)); }

  double information(const Vector& values) const {
    const double score = expected(values);
    return games * score * (1 - score);
  }
};

// The games of two agents: with the lower number first, and with the other.
struct PairingSamples {
  const PairCounts* counts;
  Sample home;
  Sample away;
};

}  // namespace connectk
