#include "cli/scorer.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "cli/solver_flags.hpp"
#include "core/quantities.hpp"

namespace connectk::cli {
namespace {

using Clock = std::chrono::steady_clock;

// The usual limit is ample for any 7x6 position. It halves whenever it runs out, so that a board
// which is beyond the solver costs a short wait for each position, and not a long one.
constexpr std::chrono::nanoseconds first_limit = std::chrono::seconds(8);
constexpr int most_halvings = 7;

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

Scorer::Scorer(const Arguments& arguments, Listener listener, std::stop_token stop)
    : listener_(std::move(listener)),
      given_limit_(arguments.parsed(scoring_time_option.name, parse_duration)),
      solver_(arguments.shape(), solver_options(arguments)),
      queue_({.stop = std::move(stop),
              .on_progress = [this](const Solution&) { listener_.still_working(); },
              .threads = thread_count(arguments)}) {}

std::chrono::nanoseconds Scorer::time_limit() const {
  return given_limit_.value_or(first_limit / (1 << std::min(timeouts_.load(), most_halvings)));
}

void Scorer::add(const Game& game) {
  // The queue may stop a solve and call it again, which must not earn it more time.
  auto solve = [this, game,
                deadline = std::optional<Clock::time_point>()](SolveOptions options) mutable {
    if (!deadline) deadline = Clock::now() + time_limit();
    options.time_limit = *deadline - Clock::now();
    Solution solution = solver_.solve_each_move(game, options);
    if (!options.stop.stop_requested() && !column_scores(solution)) ++timeouts_;
    return solution;
  };
  queue_.add(std::move(solve), [this, game](const Solution& solution) {
    if (token().stop_requested()) return;
    auto scores = column_scores(solution);
    scores ? listener_.scored({game, std::move(*scores)}) : listener_.unknown(game);
  });
}

void Scorer::add_scored(study::ScoredPosition position) {
  queue_.add_message([this, position = std::move(position)] { listener_.scored(position); });
}

std::string Scorer::why_unknown() const {
  const std::string limit =
      given_limit_ ? format_duration(*given_limit_)
                   : fmt::format("{} at first and {} in the end", format_duration(first_limit),
                                 format_duration(time_limit()));
  return fmt::format(
      "the solver's time for a position ({}) ran out; raise --time-limit, or take later positions",
      limit);
}

}  // namespace connectk::cli
