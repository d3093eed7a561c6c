#include "tournament/stats/match_statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>
#include <vector>

#include "util/confidence.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

constexpr double normalized_scale = 800 / std::numbers::ln10;
// Stands in for a score that was never seen, which a hypothesis may need to be possible.
constexpr double least_count = 1e-3;
constexpr std::array<std::string_view, 2> model_names{"normalized", "logistic"};

// The chances of evenly spaced scores from 0 to 1.
struct Distribution {
  std::vector<double> shares;

  double score(std::size_t i) const {
    return static_cast<double>(i) / static_cast<double>(shares.size() - 1);
  }

  double games_a_sample() const { return static_cast<double>(shares.size() - 1) / 2; }

  template <class Function>
  double average(Function of_score) const {
    double sum = 0;
    for (std::size_t i = 0; i < shares.size(); ++i) sum += shares[i] * of_score(score(i));
    return sum;
  }

  template <class Function>
  std::vector<double> values_of(Function of_score) const {
    std::vector<double> values(shares.size());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = of_score(score(i));
    return values;
  }

  double mean() const {
    return average([](double value) { return value; });
  }

  double deviation() const {
    const double centre = mean();
    return std::sqrt(average([&](double value) { return (value - centre) * (value - centre); }));
  }
};

struct Observed {
  Distribution distribution;
  double samples = 0;
};

Observed observe(ScoreCounts counts, double least) {
  std::vector<double> shares;
  for (const std::int64_t count : counts) {
    shares.push_back(std::max(static_cast<double>(count), least));
  }
  const double samples = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= samples;
  return {{shares}, samples};
}

double elo_of(double score) { return -400 * std::log10(1 / score - 1); }

// The likeliest distribution, given the one `seen`, under which `excess` averages 0.
template <class Function>
Distribution likeliest(const Distribution& seen, Function excess) {
  const std::vector<double> values = seen.values_of(excess);
  // Between these ends all shares are positive, and the average falls as the tilt grows.
  double low = -1 / std::ranges::max(values);
  double high = -1 / std::ranges::min(values);
  for (int step = 0; step < 100; ++step) {
    const double tilt = std::midpoint(low, high);
    const auto tilted = [&](double score) { return excess(score) / (1 + tilt * excess(score)); };
    (seen.average(tilted) > 0 ? low : high) = tilt;
  }
  Distribution fitted = seen;
  for (std::size_t i = 0; i < values.size(); ++i) fitted.shares[i] /= 1 + low * values[i];
  return fitted;
}

Distribution likeliest_logistic(const Distribution& seen, double elo) {
  const double expected = 1 / (1 + std::pow(10, -elo / 400));
  return likeliest(seen, [&](double score) { return score - expected; });
}

// The condition depends on the answer's own mean and deviation, so it is found by repeating.
Distribution likeliest_normalized(const Distribution& seen, double elo) {
  const double lead = elo * std::sqrt(seen.games_a_sample()) / normalized_scale;
  const std::size_t size = seen.shares.size();
  Distribution fitted{std::vector(size, 1 / static_cast<double>(size))};
  for (int round = 0; round < 200; ++round) {
    const double mean = fitted.mean();
    const double deviation = fitted.deviation();
    const auto excess = [&](double score) {
      const double distance = (score - mean) / deviation;
      return score - 0.5 - lead * deviation * (1 + distance * distance) / 2;
    };
    // No distribution meets a condition that has the same sign at every score.
    const auto [least, most] = std::ranges::minmax(seen.values_of(excess));
    if (least >= 0 || most <= 0) break;
    const Distribution before = std::exchange(fitted, likeliest(seen, excess));
    const auto steady = [](double one, double other) { return std::abs(one - other) < 1e-9 * one; };
    if (std::ranges::equal(fitted.shares, before.shares, steady)) break;
  }
  return fitted;
}

}  // namespace

MatchStatistics match_statistics(ScoreCounts counts) {
  if (std::ranges::count_if(counts, [](std::int64_t count) { return count > 0; }) < 2) return {};
  const auto [seen, samples] = observe(counts, 0);
  const double mean = seen.mean();
  const double error = seen.deviation() / std::sqrt(samples);
  const double scale = normalized_scale / (seen.deviation() * std::sqrt(seen.games_a_sample()));
  MatchStatistics statistics{
      .normalized_elo = Estimate{(mean - 0.5) * scale, z_95 * error * scale},
      .superiority = std::erfc((0.5 - mean) / (error * std::numbers::sqrt2)) / 2};
  const double low = mean - z_95 * error;
  const double high = mean + z_95 * error;
  if (low > 0 && high < 1) statistics.elo = {elo_of(mean), (elo_of(high) - elo_of(low)) / 2};
  return statistics;
}

std::string_view name_of(EloModel model) { return model_names.at(static_cast<std::size_t>(model)); }

EloModel parse_elo_model(std::string_view text) {
  return static_cast<EloModel>(find_word("model", text, model_names));
}

double Sprt::log_likelihood_ratio(ScoreCounts counts) const {
  const auto [seen, samples] = observe(counts, least_count);
  const auto fit = model == EloModel::logistic ? likeliest_logistic : likeliest_normalized;
  const Distribution under_h0 = fit(seen, elo0);
  const Distribution under_h1 = fit(seen, elo1);
  double ratio = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    ratio += samples * seen.shares[i] * std::log(under_h1.shares[i] / under_h0.shares[i]);
  }
  return ratio;
}

double Sprt::lower_bound() const { return std::log(beta / (1 - alpha)); }

double Sprt::upper_bound() const { return std::log((1 - beta) / alpha); }

}  // namespace connectk
