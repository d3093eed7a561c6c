#include "tournament/stats/selection.hpp"

#include <cmath>
#include <limits>
#include <numeric>
#include <set>
#include <utility>

namespace connectk {
namespace {

constexpr int most_halvings = 8;

double inner_product_of(const Vector& one, const Vector& other) {
  return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
}

}  // namespace

// Empirical Bayes: strengths are taken as normal, with the variance that makes the fit likeliest.
// A posterior holds however the pairings were chosen, so the overshoot is the way from its mean.
Vector overshoot_of(const Ratings& ratings) {
  const std::size_t agents = ratings.agents.size();
  Vector elos;
  for (const Rating& rating : ratings.agents) elos.push_back(rating.elo);
  // Each group's average is fixed, and says nothing of the variance.
  const auto groups =
      static_cast<double>(std::set(ratings.groups.begin(), ratings.groups.end()).size());
  double variance = 1 + inner_product_of(elos, elos) / static_cast<double>(agents);
  double least_deviance = std::numeric_limits<double>::infinity();
  Vector overshoot(agents);
  for (int halvings = 0; halvings <= most_halvings; ++halvings, variance /= 2) {
    Matrix total(ratings.covariance.begin(), ratings.covariance.end() - 1);
    for (std::size_t i = 0; i < agents; ++i) {
      total[i].pop_back();
      total[i][i] += variance;
    }
    const Cholesky factors(std::move(total));
    const Vector weights = factors.solve(elos);
    const double deviance =
        inner_product_of(elos, weights) + factors.log_determinant() - groups * std::log(variance);
    if (!std::isfinite(deviance) || deviance >= least_deviance) break;
    least_deviance = deviance;
    for (std::size_t i = 0; i < agents; ++i) overshoot[i] = elos[i] - variance * weights[i];
  }
  return overshoot;
}

}  // namespace connectk
