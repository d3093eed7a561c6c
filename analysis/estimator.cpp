#include "analysis/estimator.hpp"

#include <algorithm>

#include <connectk/registry.hpp>

namespace connectk::analysis {

// One depth for all, so that guesses can be compared.
Estimator::Estimator(Shape shape)
    : searcher_(AgentRegistry().make(parse_agent_spec("alphabeta:depth=6"), shape)) {}

Value Estimator::value_of(const Game& game, Bounds bounds, const MoveLimits& limits) {
  if (bounds.outcome()) return {bounds};
  constexpr double surest = 0.9;
  const Choice choice = searcher_->choose(game, limits);
  const double guess =
      choice.proven ? static_cast<int>(choice.proven->outcome()) : choice.estimate.value_or(0);
  return {bounds, std::clamp(guess, bounds.lower < Score(0) ? -surest : 0,
                             bounds.upper > Score(0) ? surest : 0)};
}

}  // namespace connectk::analysis
