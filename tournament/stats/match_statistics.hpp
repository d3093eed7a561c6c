// The usual figures of a match between two agents, and the sequential probability ratio test
// (SPRT). docs/algorithms.md gives the formulae. No figure is NaN or infinite: it is absent
// instead.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace connectk {

// How often one side scored each number of half points: three counts for single games, from a loss
// to a win, or five for pairs of games.
using ScoreCounts = std::span<const std::int64_t>;

struct Estimate {
  double value = 0;
  double margin = 0;  // Half of the 95% interval.
};

struct MatchStatistics {
  std::optional<Estimate> elo;
  std::optional<Estimate> normalized_elo;
  std::optional<double> superiority;  // From 0 to 1.
};

MatchStatistics match_statistics(ScoreCounts counts);

// What the bounds of a test measure: the score itself, or the score against its scatter.
enum class EloModel : std::uint8_t { normalized, logistic };

std::string_view name_of(EloModel model);
EloModel parse_elo_model(std::string_view text);

// Tests H0, that the lead is elo0, against H1, that it is elo1.
struct Sprt {
  EloModel model = EloModel::normalized;
  double elo0 = 0;
  double elo1 = 10;
  double alpha = 0.05;  // The risk of accepting H1 when H0 holds.
  double beta = 0.05;   // The risk of accepting H0 when H1 holds.

  double log_likelihood_ratio(ScoreCounts counts) const;

  // The ratio accepts H0 at or below the one, and H1 at or above the other.
  double lower_bound() const;
  double upper_bound() const;
};

}  // namespace connectk
