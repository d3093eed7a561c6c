#include "tournament/stats/scatter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace connectk {
namespace {

// A few openings can agree by chance, so the scatter that was seen is blended with that of a model,
// at the weight of so many openings for each agent.
constexpr double prior_openings = 4;

// The model's variances, in log-odds, of what an opening does to each agent's strength, to the
// first move's worth, and as a factor to every lead. Each is the most that the luck of a pair of
// games between near equals could hold, and so none is fitted to any agents.
constexpr double strength_variance = 1;
constexpr double seat_variance = 2;
constexpr double stretch_variance = 0.5;

// A sum of WeightedSums, which touches few of the unknowns.
class SparseSum {
 public:
  explicit SparseSum(std::size_t unknowns) : places_(unknowns, absent) {}

  void add(const WeightedSum& sum, double weight) {
    ++parts_;
    for (const auto& [index, value] : sum.terms(places_.size())) {
      if (places_[index] == absent) {
        places_[index] = static_cast<int>(entries_.size());
        entries_.emplace_back(index, 0);
      }
      entries_[places_[index]].second += weight * value;
    }
  }

  // The share of its square that comes from products of different parts, were the parts alike.
  double overlap() const { return parts_ > 1 ? 1 - 1.0 / parts_ : 0; }

  // Adds its square to the lower triangle, and starts again from nothing.
  void move_square_to(Matrix& matrix, double weight) {
    if (weight != 0) {
      std::ranges::sort(entries_);
      for (std::size_t i = 0; i < entries_.size(); ++i) {
        Vector& row = matrix[entries_[i].first];
        const double factor = weight * entries_[i].second;
        for (std::size_t j = 0; j <= i; ++j) row[entries_[j].first] += factor * entries_[j].second;
      }
    }
    for (const auto& [index, value] : entries_) places_[index] = absent;
    entries_.clear();
    parts_ = 0;
  }

 private:
  static constexpr int absent = -1;

  std::vector<int> places_;  // Of each unknown, among the entries.
  std::vector<std::pair<std::size_t, double>> entries_;
  int parts_ = 0;
};

template <class Use>
void for_each_opening(std::span<const OpenedPair> pairs, Use use) {
  while (!pairs.empty()) {
    std::size_t size = 1;
    while (size < pairs.size() && pairs[size].opening == pairs[0].opening) ++size;
    use(pairs.first(size));
    pairs = pairs.subspan(size);
  }
}

// What the fit expects of two agents.
struct Expectation {
  int one = 0;
  int other = 0;
  double home = 0;  // The first player's score in each game of a pair.
  double away = 0;
  double pairs = 0;
  double trust = 0;  // The weight of the scatter that was seen, against the model's.

  // What a pair with these results adds to the slope.
  WeightedSum pull(Result home_result, Result away_result) const {
    const double at_home =
        home_result == Result::open ? 0 : first_players_score(home_result) - home;
    const double when_away =
        away_result == Result::open ? 0 : first_players_score(away_result) - away;
    return {one, other, at_home - when_away, at_home + when_away};
  }

  // How that would change, on average, if the opening added so much to the lead and the first move.
  WeightedSum response(const OpenedPair& pair, double lead, double seat) const {
    const double at_home = pair.home == Result::open ? 0 : home * (1 - home) * (seat + lead);
    const double when_away = pair.away == Result::open ? 0 : away * (1 - away) * (seat - lead);
    return {one, other, at_home - when_away, at_home + when_away};
  }
};

class Scatter {
 public:
  Scatter(std::span<const PairingSamples> pairings, const Vector& values)
      : values_(values),
        matrix_(values.size(), Vector(values.size())),
        sum_(values.size()),
        pairs_of_(values.size()) {
    expected_.reserve(pairings.size());
    for (const auto& [counts, home, away] : pairings) {
      expected_.push_back({home.sum.one, home.sum.other, home.expected(values),
                           away.expected(values), static_cast<double>(counts->total())});
    }
  }

  // Pairs earn trust by their number, less so the more of an agent's pairs have one opening.
  void settle_trust(std::span<const OpenedPair> shared) {
    Vector opponents(values_.size());
    Vector pairs(values_.size());
    for (const Expectation& pairing : expected_) {
      for (const int agent : {pairing.one, pairing.other}) {
        ++opponents[agent];
        pairs[agent] += pairing.pairs;
      }
    }
    Vector companions(values_.size());
    for_each_opening(shared, [&](std::span<const OpenedPair> opening) {
      for_each_agent(opening, [&](int agent, const std::vector<OpenedPair>& own) {
        companions[agent] += static_cast<double>(own.size() * (own.size() - 1));
      });
    });
    const auto share = [&](int agent) {
      return (1 + companions[agent] / pairs[agent]) / opponents[agent];
    };
    for (Expectation& pairing : expected_) {
      const double prior = prior_openings * (share(pairing.one) + share(pairing.other)) / 2;
      pairing.trust = pairing.pairs / (pairing.pairs + prior);
    }
  }

  void add_each_pair_alone(std::span<const PairingSamples> pairings) {
    for (std::size_t i = 0; i < pairings.size(); ++i) {
      const Expectation& pairing = expected_[i];
      for (const Result home : PairCounts::results) {
        for (const Result away : PairCounts::results) {
          const auto count = static_cast<double>((*pairings[i].counts)(home, away));
          if (count > 0) pairing.pull(home, away).add_square_to(matrix_, pairing.trust * count);
        }
      }
      for (const Sample& sample : {pairings[i].home, pairings[i].away}) {
        sample.sum.add_square_to(matrix_, (1 - pairing.trust) * sample.information(values_));
      }
    }
  }

  // The square of the pulls' sum takes the place of the sum of their squares.
  void add_seen_together(std::span<const OpenedPair> opening) {
    for (const OpenedPair& pair : opening) {
      const Expectation& pairing = expected_[pair.pairing];
      const WeightedSum pull = pairing.pull(pair.home, pair.away);
      pull.add_square_to(matrix_, -pairing.trust);
      sum_.add(pull, std::sqrt(pairing.trust));
    }
    sum_.move_square_to(matrix_, 1);
  }

  void add_modelled_together(std::span<const OpenedPair> opening) {
    add_effect(opening, seat_variance, [](const Expectation&) { return std::pair(0.0, 1.0); });
    add_effect(opening, stretch_variance, [&](const Expectation& pairing) {
      return std::pair(values_[pairing.one] - values_[pairing.other], 0.0);
    });
    for_each_agent(opening, [&](int agent, const std::vector<OpenedPair>& own) {
      add_effect(own, strength_variance, [&](const Expectation& pairing) {
        return std::pair(pairing.one == agent ? 1.0 : -1.0, 0.0);
      });
    });
  }

  Matrix symmetric() && {
    for (std::size_t row = 0; row < matrix_.size(); ++row) {
      for (std::size_t column = 0; column < row; ++column)
        matrix_[column][row] = matrix_[row][column];
    }
    return std::move(matrix_);
  }

 private:
  template <class Use>
  void for_each_agent(std::span<const OpenedPair> opening, Use use) {
    for (const OpenedPair& pair : opening) {
      pairs_of_[expected_[pair.pairing].one].push_back(pair);
      pairs_of_[expected_[pair.pairing].other].push_back(pair);
    }
    for (const OpenedPair& pair : opening) {
      for (const int agent : {expected_[pair.pairing].one, expected_[pair.pairing].other}) {
        if (pairs_of_[agent].size() > 1) use(agent, pairs_of_[agent]);
        pairs_of_[agent].clear();
      }
    }
  }

  // One chance effect of an opening on these pairs. `shift` gives what a unit of it adds to a
  // pairing's lead and to the first move.
  template <class Shift>
  void add_effect(std::span<const OpenedPair> pairs, double variance, Shift shift) {
    for (const OpenedPair& pair : pairs) {
      const Expectation& pairing = expected_[pair.pairing];
      const auto [lead, seat] = shift(pairing);
      sum_.add(pairing.response(pair, lead, seat), std::sqrt(1 - pairing.trust));
    }
    sum_.move_square_to(matrix_, variance * sum_.overlap());
  }

  const Vector& values_;
  Matrix matrix_;  // Only the lower triangle is kept right.
  std::vector<Expectation> expected_;
  SparseSum sum_;
  std::vector<std::vector<OpenedPair>> pairs_of_;  // Each agent, in the opening at hand.
};

}  // namespace

Matrix scatter_of_games(std::span<const PairingSamples> pairings,
                        std::span<const OpenedPair> shared, const Vector& values) {
  Scatter scatter(pairings, values);
  scatter.settle_trust(shared);
  scatter.add_each_pair_alone(pairings);
  for_each_opening(shared, [&](std::span<const OpenedPair> opening) {
    scatter.add_seen_together(opening);
    scatter.add_modelled_together(opening);
  });
  return std::move(scatter).symmetric();
}

}  // namespace connectk
