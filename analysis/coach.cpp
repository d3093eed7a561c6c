#include "analysis/coach.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <connectk/error.hpp>
#include <connectk/registry.hpp>

#include "solver/bounds.hpp"
#include "util/deadline.hpp"

namespace connectk::analysis {
namespace {

int open_columns(const Solution& solution) {
  return static_cast<int>(std::ranges::count_if(
      solution.columns, [](std::optional<Bounds> bounds) { return bounds && !bounds->outcome(); }));
}

// Outcomes first, since they matter more than distances. If one stays open, time is left to guess.
Solution prove(Solver& solver, const Game& game, const Deadline& deadline,
               const std::stop_token& stop) {
  Solution known = solver.solve_each_move(game, {true, deadline.share(4, 5), stop});
  if (open_columns(known) > 0) return known;
  return solver::both(known, solver.solve_each_move(game, {false, deadline.left(), stop}));
}

// Also gives the position the expected outcome of its best column, if its outcome is open.
void add_hint(Advice& advice, const Game& game) {
  std::optional<Value> best;
  Column choice;
  for (int n = 0; n < game.shape().width(); ++n) {
    const Column column = game.shape().nth_from_centre(n);
    const std::optional<Value>& value = advice.columns[column.index()];
    if (!value) continue;
    // Where every move loses at once, a person would still block.
    const bool blocks = game.would_win(column, opponent(game.to_move()));
    if (!best || value->merit() > best->merit() || (blocks && value->merit() == best->merit())) {
      best = value;
      choice = column;
    }
  }
  if (!best) return;

  const Bounds position = advice.position.bounds;
  advice.hint = {.column = choice, .estimate = best->expected()};
  if (best->bounds.lower == position.upper) advice.hint->proven = position.upper;
  if (!position.outcome()) advice.position.estimate = best->estimate.value_or(0);
}

}  // namespace

double Value::expected() const {
  const std::optional<Outcome> outcome = bounds.outcome();
  return outcome ? static_cast<int>(*outcome) : estimate.value_or(0);
}

Value::Merit Value::merit() const {
  return {expected(), expected() > 0 ? bounds.lower : bounds.upper};
}

// The middle third, since a shallow search of a large empty board leans by up to 0.3.
bool looks_even(const Value& value) { return std::abs(value.expected()) < 1.0 / 3; }

bool Advice::is_best(const Value& value) const {
  return std::ranges::none_of(columns, [&](const std::optional<Value>& other) {
    return other && other->merit() > value.merit();
  });
}

std::string describe(const Value& value, const Game& game) {
  const std::optional<Outcome> outcome = value.bounds.outcome();
  if (outcome == Outcome::draw) return "tie";
  if (const std::optional<Score> score = value.bounds.score()) return describe(*score, game);
  if (outcome) return std::string(name_of(*outcome));
  if (looks_even(value)) return "looks even";
  return value.expected() > 0 ? "looks good" : "looks bad";
}

Choice Estimator::search(const Game& game, int depth, const MoveLimits& limits) {
  std::unique_ptr<Agent>& searcher = searchers_[depth - 1];
  if (!searcher) {
    searcher =
        AgentRegistry().make(parse_agent_spec(fmt::format("alphabeta:depth={}", depth)), shape_);
  }
  return searcher->choose(game, limits);
}

Value Estimator::value_of(const Game& game, Bounds bounds, const MoveLimits& limits) {
  if (bounds.outcome()) return {bounds};
  constexpr double surest = 0.9;
  const Choice choice = search(game, deepest, limits);
  double guess =
      choice.proven ? static_cast<int>(choice.proven->outcome()) : choice.estimate.value_or(0);
  // A search favours whoever moved last in it, so two depths are averaged.
  if (!choice.proven && choice.depth > 1) {
    const int depth = std::min(choice.depth, deepest) - 1;
    guess = (guess + search(game, depth, limits).estimate.value_or(guess)) / 2;
  }
  return {bounds, std::clamp(guess, bounds.lower < Score(0) ? -surest : 0,
                             bounds.upper > Score(0) ? surest : 0)};
}

Advice Coach::advise(const Game& game, const MoveLimits& limits) {
  const Deadline deadline(limits.move_time);
  const Solution proven = prove(*solver_for(game.shape()), game, deadline, limits.stop);

  Advice advice{.position = {proven.bounds}, .complete = true};
  advice.columns.resize(game.shape().width());
  Estimator estimator(game.shape());
  int guesses_left = open_columns(proven);
  Game after = game;
  for (const Column column : game.legal_moves()) {
    const Bounds bounds = proven.columns[column.index()].value_or(proven.bounds);
    const int parts = bounds.outcome() ? 1 : guesses_left--;
    after.play(column);
    advice.columns[column.index()] =
        -estimator.value_of(after, -bounds, {deadline.share(1, parts), limits.stop});
    after.undo();
    advice.complete = advice.complete && bounds.score();
  }
  add_hint(advice, game);
  return advice;
}

Choice Coach::hint(const Game& game, const MoveLimits& limits) {
  const std::optional<Choice> choice = advise(game, limits).hint;
  if (!choice) throw Error("the game is over, so there is no move to suggest");
  return *choice;
}

std::shared_ptr<Solver> Coach::solver_for(Shape shape) {
  const std::scoped_lock lock(mutex_);
  if (!solver_ || solver_->shape() != shape) {
    solver_.reset();  // A browser has no room for two boards' tables.
    solver_ = std::make_shared<Solver>(shape, options_);
  }
  return solver_;
}

}  // namespace connectk::analysis
