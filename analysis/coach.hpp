// What the coach knows of a position within a time limit: every column's value, and a hint. What is
// proven and what is only estimated are kept in separate fields, and never mixed.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <connectk/agent.hpp>
#include <connectk/game.hpp>
#include <connectk/solver.hpp>

namespace connectk::analysis {

// What the players are called in sentences for people.
constexpr std::string_view colour_of(Player player) {
  return player == Player::first ? "red" : "black";
}

// A position's or a move's worth to one player.
struct Value {
  Bounds bounds;  // Proven. Ask it for score() and outcome(): either may be unknown.
  std::optional<double> estimate;  // From -1 to 1, ends excluded; only if the outcome is unknown.

  // 1, 0 or -1 if the outcome is proven, and otherwise the estimate: a height for a graph.
  double expected() const;

  // Ranks a player's moves. Among wins the one that is surely quickest leads, and among losses the
  // one that may last longest.
  using Merit = std::pair<double, Score>;
  Merit merit() const;

  // The same, seen by the other player.
  friend Value operator-(const Value& value) {
    return {-value.bounds, value.estimate ? std::optional(-*value.estimate) : std::nullopt};
  }
};

// Of a value whose outcome is unknown: the guess favours neither player.
bool looks_even(const Value& value);

// For a value of the side to move in `game`, or of one of its moves. Proven: "win in 5", "tie",
// "loss in 3", or a bare "win" or "loss" if the distance is not known. Else "looks good", "looks
// even" or "looks bad".
std::string describe(const Value& value, const Game& game);

// Puts a guess beside bounds that leave the outcome open, by a shallow search.
class Estimator {
 public:
  explicit Estimator(Shape shape) : shape_(shape) {}

  // The bounds and the value are for the side to move. The guess never contradicts the bounds.
  Value value_of(const Game& game, Bounds bounds, const MoveLimits& limits);

 private:
  static constexpr int deepest = 6;

  Choice search(const Game& game, int depth, const MoveLimits& limits);

  Shape shape_;
  std::array<std::unique_ptr<Agent>, deepest> searchers_;  // By depth, made when first needed.
};

struct Advice {
  Value position;                             // For the side to move.
  std::vector<std::optional<Value>> columns;  // For the same side; nothing where it cannot drop.
  std::optional<Choice> hint;                 // Nothing if the game is over.
  bool complete = false;                      // Every score is exact: more time would add nothing.

  // Whether no column has a greater merit.
  bool is_best(const Value& value) const;
};

// Keeps the solver of the last shape asked about, so that asking again goes on where the last
// answer stopped. Several threads may use one Coach at once.
class Coach {
 public:
  Coach() = default;
  explicit Coach(SolverOptions options) : options_(std::move(options)) {}

  // The game may be over. It keeps to `limits.move_time`, and answers at once on a stop.
  Advice advise(const Game& game, const MoveLimits& limits);

  // The hint alone. The game must not be over.
  Choice hint(const Game& game, const MoveLimits& limits);

  std::shared_ptr<Solver> solver_for(Shape shape);

 private:
  SolverOptions options_{.memory = std::uint64_t{256} << 20};
  std::mutex mutex_;
  std::shared_ptr<Solver> solver_;
};

}  // namespace connectk::analysis
