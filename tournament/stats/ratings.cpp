#include "tournament/stats/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "tournament/stats/samples.hpp"
#include "tournament/stats/scatter.hpp"
#include "util/confidence.hpp"

namespace connectk {
namespace {

constexpr double elo_a_unit = 400 / std::numbers::ln10;

// Each agent is given this imaginary draw, shared among its opponents, which keeps a perfect score
// finite.
constexpr double prior_draws = 1;

Rating with_interval(double elo, double variance) {
  const double margin = z_95 * std::sqrt(std::max(variance, 0.0));
  return {elo, elo - margin, elo + margin};
}

class Fit {
 public:
  Fit(int agents, const Meetings& meetings, std::span<const OpenedPair> shared)
      : shared_(shared), values_(agents + 1), groups_(agents) {
    std::iota(groups_.begin(), groups_.end(), 0);
    std::vector<double> opponents(agents);
    for (const auto& [pair, counts] : meetings) {
      ++opponents[pair.first];
      ++opponents[pair.second];
      const auto [kept, joined] = std::minmax({groups_[pair.first], groups_[pair.second]});
      if (kept != joined) std::ranges::replace(groups_, joined, kept);
    }
    for (const auto& [pair, counts] : meetings) {
      const double share = (1 / opponents[pair.first] + 1 / opponents[pair.second]) / 2;
      add_pairing(pair.first, pair.second, counts, share);
    }
    priors_.push_back({{.seat = 1}, prior_draws, prior_draws / 2});
  }

  // Newton's method. The likelihood has one peak, and short steps cannot overshoot it far.
  void climb() {
    for (int round = 0; round < 200; ++round) {
      const Vector step = Cholesky(information()).solve(slope());
      double longest = 0;
      for (const double change : step) longest = std::max(longest, std::abs(change));
      for (std::size_t i = 0; i < step.size(); ++i) values_[i] += step[i] / std::max(1.0, longest);
      if (longest < 1e-9) return;
    }
  }

  Ratings ratings() const {
    Ratings ratings{.groups = groups_, .covariance = covariance()};
    const auto rating_of = [&](std::size_t unknown) {
      return with_interval(elo_a_unit * values_[unknown], ratings.covariance[unknown][unknown]);
    };
    for (std::size_t i = 0; i < groups_.size(); ++i) ratings.agents.push_back(rating_of(i));
    ratings.first_move = rating_of(groups_.size());
    return ratings;
  }

 private:
  void add_pairing(int one, int other, const PairCounts& counts, double share) {
    PairingSamples pairing{&counts, {{one, other, 1, 1}}, {{one, other, -1, 1}}};
    for (const Result home : PairCounts::results) {
      for (const Result away : PairCounts::results) {
        const auto count = static_cast<double>(counts(home, away));
        pairing.home.add(home, count);
        pairing.away.add(away, count);
      }
    }
    pairings_.push_back(pairing);
    priors_.push_back({{one, other, 1, 0}, share * prior_draws, share * prior_draws / 2});
  }

  template <class Use>
  void for_each_sample(Use use) const {
    for (const PairingSamples& pairing : pairings_) {
      use(pairing.home);
      use(pairing.away);
    }
    for (const Sample& prior : priors_) use(prior);
  }

  Matrix zero_matrix() const { return Matrix(values_.size(), Vector(values_.size())); }

  Vector slope() const {
    Vector slope(values_.size());
    for_each_sample([&](const Sample& sample) {
      sample.sum.add_to(slope, sample.points - sample.games * sample.expected(values_));
    });
    return slope;
  }

  Matrix information() const {
    Matrix matrix = zero_matrix();
    for_each_sample([&](const Sample& sample) {
      sample.sum.add_square_to(matrix, sample.information(values_));
    });
    // Games tell only differences. This holds each group's sum at 0, and moves nothing else.
    for (std::size_t i = 0; i < groups_.size(); ++i) {
      for (std::size_t j = 0; j < groups_.size(); ++j) {
        if (groups_[i] == groups_[j]) ++matrix[i][j];
      }
    }
    return matrix;
  }

  // The sandwich inverse(information) * scatter * inverse(information), in Elo squared.
  Matrix covariance() const {
    const Cholesky inverse(information());
    const Matrix half = inverse.solve(scatter());
    Matrix turned = zero_matrix();
    for (std::size_t i = 0; i < half.size(); ++i) {
      for (std::size_t j = 0; j < half.size(); ++j)
        turned[i][j] = half[j][i] * elo_a_unit * elo_a_unit;
    }
    return inverse.solve(std::move(turned));
  }

  // How much the slope would vary if the event were played again.
  Matrix scatter() const {
    Matrix matrix = scatter_of_games(pairings_, shared_, values_);
    // An imaginary draw scatters as half a win and half a loss.
    for (const Sample& prior : priors_) {
      prior.sum.add_square_to(matrix, prior.games / 2 - prior.information(values_));
    }
    return matrix;
  }

  std::span<const OpenedPair> shared_;
  Vector values_;
  std::vector<int> groups_;
  std::vector<PairingSamples> pairings_;
  std::vector<Sample> priors_;
};

}  // namespace

void Ratings::allow_for(const Vector& bias) {
  for (std::size_t i = 0; i < agents.size(); ++i) {
    for (std::size_t j = 0; j < agents.size(); ++j) {
      covariance[i][j] += bias[i] * bias[j] / (z_95 * z_95);
    }
    agents[i] = with_interval(agents[i].elo, covariance[i][i]);
  }
}

double Ratings::variance_of_lead(int one, int other) const {
  return covariance[one][one] + covariance[other][other] - 2 * covariance[one][other];
}

std::optional<Rating> Ratings::lead(int one, int other) const {
  if (groups[one] != groups[other]) return std::nullopt;
  return with_interval(agents[one].elo - agents[other].elo, variance_of_lead(one, other));
}

std::optional<double> Ratings::superiority(int one, int other) const {
  const double variance = variance_of_lead(one, other);
  if (groups[one] != groups[other] || variance <= 0) return std::nullopt;
  return std::erfc((agents[other].elo - agents[one].elo) / std::sqrt(2 * variance)) / 2;
}

Ratings fit_ratings(int agents, const Meetings& meetings, std::span<const OpenedPair> shared) {
  Fit fit(agents, meetings, shared);
  fit.climb();
  return fit.ratings();
}

}  // namespace connectk
