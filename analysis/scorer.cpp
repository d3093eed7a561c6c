#include "analysis/scorer.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "util/parallel.hpp"
#include "util/quantities.hpp"

namespace connectk::analysis {
namespace {

using Clock = std::chrono::steady_clock;

// Nothing unless all are proven.
std::optional<std::vector<std::optional<int>>> column_scores(const Solution& solution) {
  std::vector<std::optional<int>> scores;
  for (const std::optional<Bounds>& column : solution.columns) {
    if (column && !column->score()) return std::nullopt;
    scores.push_back(column ? std::optional(column->lower.value()) : std::nullopt);
  }
  return scores;
}

}  // namespace

Scorer::Scorer(Shape shape, const ScoringOptions& options, Listener listener)
    : listener_(std::move(listener)),
      given_limit_(options.time_limit),
      threads_(threads_or_all(options.solver.threads)),
      solver_(shape, options.solver),
      queue_({.stop = options.stop,
              .on_progress = [this](const Solution&) { listener_.still_working(); },
              .threads = threads_}) {}

std::chrono::nanoseconds Scorer::time_limit() {
  const std::scoped_lock lock(limit_mutex_);
  return given_limit_.value_or(adaptive_limit_.time());
}

void Scorer::learn(std::chrono::nanoseconds limit, bool sufficed) {
  const std::scoped_lock lock(limit_mutex_);
  if (sufficed) {
    adaptive_limit_.sufficed();
  } else {
    adaptive_limit_.ran_out();
    shortest_missed_ = std::min(shortest_missed_, limit);
  }
}

void Scorer::add(const Game& game) {
  // The queue may stop a solve and call it again, which must not earn it more time.
  auto solve = [this, game, limit = std::optional<std::chrono::nanoseconds>(),
                started = Clock::time_point()](SolveOptions options) mutable {
    if (!limit) {
      limit = time_limit();
      started = Clock::now();
    }
    options.time_limit = *limit - (Clock::now() - started);
    Solution solution = solver_.solve_each_move(game, options);
    if (!options.stop.stop_requested()) learn(*limit, column_scores(solution).has_value());
    return solution;
  };
  queue_.add(std::move(solve), [this, game](const Solution& solution) {
    if (token().stop_requested()) return;
    auto scores = column_scores(solution);
    scores ? listener_.scored({game, std::move(*scores)}) : listener_.unknown(game);
  });
}

void Scorer::add_scored(ScoredPosition position) {
  queue_.add_message([this, position = std::move(position)] { listener_.scored(position); });
}

std::string Scorer::why_unknown() const {
  const std::chrono::nanoseconds longest = given_limit_.value_or(AdaptiveLimit::longest);
  std::string limit = format_duration(longest);
  if (shortest_missed_ < longest) {
    limit += fmt::format(", down to {}", format_duration(shortest_missed_));
  }
  return fmt::format("the solver's time for a position ({}) ran out", limit);
}

}  // namespace connectk::analysis
