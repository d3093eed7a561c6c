#include "tournament/stats/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "util/confidence.hpp"

namespace connectk {
namespace {

// The fit works in natural log-odds. Its unknowns are the agents' strengths, then the first move's.
constexpr double elo_a_unit = 400 / std::numbers::ln10;

// Each agent is given these imaginary games, shared among its opponents: draws, which keep a
// perfect score finite, and pairs that scatter as independent games do, which keep a few pairs that
// happen to agree from looking like certainty.
constexpr double prior_draws = 1;
constexpr double prior_pairs = 4;

double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

double first_players_score(Result result) {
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

struct Pairing {
  const PairCounts* counts;
  Sample home;
  Sample away;
  double trust;  // The weight of the scatter that was seen, against that of independent games.
};

class Fit {
 public:
  Fit(int agents, const Meetings& meetings) : values_(agents + 1), groups_(agents) {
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
      const double elo = elo_a_unit * values_[unknown];
      const double margin = z_95 * std::sqrt(std::max(ratings.covariance[unknown][unknown], 0.0));
      return Rating{elo, elo - margin, elo + margin};
    };
    for (std::size_t i = 0; i < groups_.size(); ++i) ratings.agents.push_back(rating_of(i));
    ratings.first_move = rating_of(groups_.size());
    return ratings;
  }

 private:
  void add_pairing(int one, int other, const PairCounts& counts, double share) {
    Pairing pairing{&counts, {{one, other, 1, 1}}, {{one, other, -1, 1}}};
    double pairs = 0;
    for (const Result home : PairCounts::results) {
      for (const Result away : PairCounts::results) {
        const auto count = static_cast<double>(counts(home, away));
        pairing.home.add(home, count);
        pairing.away.add(away, count);
        pairs += count;
      }
    }
    pairing.trust = pairs / (pairs + share * prior_pairs);
    pairings_.push_back(pairing);
    priors_.push_back({{one, other, 1, 0}, share * prior_draws, share * prior_draws / 2});
  }

  template <class Use>
  void for_each_sample(Use use) const {
    for (const Pairing& pairing : pairings_) {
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
    Matrix half = scatter();
    for (Vector& row : half) row = inverse.solve(row);
    Matrix whole;
    for (std::size_t i = 0; i < half.size(); ++i) {
      Vector column;
      for (const Vector& row : half) column.push_back(row[i] * elo_a_unit * elo_a_unit);
      whole.push_back(inverse.solve(column));
    }
    return whole;
  }

  // How much the slope would vary if the event were played again.
  Matrix scatter() const {
    Matrix matrix = zero_matrix();
    for (const Pairing& pairing : pairings_) {
      add_seen_scatter(matrix, pairing);
      for (const Sample& sample : {pairing.home, pairing.away}) {
        sample.sum.add_square_to(matrix, (1 - pairing.trust) * sample.information(values_));
      }
    }
    // An imaginary draw scatters as half a win and half a loss.
    for (const Sample& prior : priors_) {
      prior.sum.add_square_to(matrix, prior.games / 2 - prior.information(values_));
    }
    return matrix;
  }

  void add_seen_scatter(Matrix& matrix, const Pairing& pairing) const {
    const auto surprise = [](Result result, double expected) {
      return result == Result::open ? 0 : first_players_score(result) - expected;
    };
    const double expected_home = pairing.home.expected(values_);
    const double expected_away = pairing.away.expected(values_);
    for (const Result home : PairCounts::results) {
      for (const Result away : PairCounts::results) {
        WeightedSum pull = pairing.home.sum;
        pull.lead = surprise(home, expected_home) - surprise(away, expected_away);
        pull.seat = surprise(home, expected_home) + surprise(away, expected_away);
        const auto count = static_cast<double>((*pairing.counts)(home, away));
        pull.add_square_to(matrix, pairing.trust * count);
      }
    }
  }

  Vector values_;
  std::vector<int> groups_;
  std::vector<Pairing> pairings_;
  std::vector<Sample> priors_;
};

}  // namespace

std::optional<double> Ratings::superiority(int one, int other) const {
  const double variance =
      covariance[one][one] + covariance[other][other] - 2 * covariance[one][other];
  if (groups[one] != groups[other] || variance <= 0) return std::nullopt;
  return std::erfc((agents[other].elo - agents[one].elo) / std::sqrt(2 * variance)) / 2;
}

Ratings fit_ratings(int agents, const Meetings& meetings) {
  Fit fit(agents, meetings);
  fit.climb();
  return fit.ratings();
}

}  // namespace connectk
