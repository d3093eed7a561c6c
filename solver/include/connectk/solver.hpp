// The exact solver for one shape. Whatever it returns is proven: when it is stopped early, it
// returns the bounds that it has so far. Several threads may use one Solver at once, and what it
// learns from one position helps with the next. On the largest boards a thread that searches needs
// 3M of stack.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include <connectk/game.hpp>
#include <connectk/score.hpp>

namespace connectk {

// The score lies from `lower` to `upper`, both included.
struct Bounds {
  Score lower;
  Score upper;

  std::optional<Score> score() const {
    return lower == upper ? std::optional(lower) : std::nullopt;
  }
  std::optional<Outcome> outcome() const {
    return lower.outcome() == upper.outcome() ? std::optional(lower.outcome()) : std::nullopt;
  }

  // The same knowledge, seen by the other player.
  friend Bounds operator-(Bounds bounds) { return {-bounds.upper, -bounds.lower}; }
  friend bool operator==(Bounds, Bounds) = default;
};

struct Solution {
  Bounds bounds;  // For the side to move.
  // Unless from solve(): the value of dropping in each column, or nothing where one cannot.
  std::vector<std::optional<Bounds>> columns;
  std::uint64_t nodes = 0;
  std::chrono::duration<double> time{};
};

struct SolverOptions {
  std::uint64_t memory = 0;         // The cap on the tables, in bytes; 0 suits the machine.
  int threads = 0;                  // For one call; 0 is all cores.
  bool use_book = true;             // Look positions up in an opening book, if the shape has one.
  std::filesystem::path book_file;  // A book to use in place of the built-in one.
};

struct SolveOptions {
  bool weak = false;  // Stop as soon as the outcome is known.
  std::optional<std::chrono::nanoseconds> time_limit;
  std::stop_token stop;
  // Called on the caller's thread, a few times a second during a long solve.
  std::function<void(const Solution& so_far)> on_progress;
  int threads = 0;  // 0 is the solver's own number.
};

class Solver {
 public:
  // Throws an Error if the book file is damaged, or is for another shape.
  explicit Solver(Shape shape, const SolverOptions& options = {});
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  Shape shape() const;

  // The game must have the solver's shape. It may be over.
  Solution solve(const Game& game, const SolveOptions& options = {});
  Solution solve_each_move(const Game& game, const SolveOptions& options = {});

  // Asks of the columns in `order` only whether they score at least `least`. Unless it is stopped,
  // the first that does has such a lower bound, and those before it have an upper bound below.
  Solution find_move(const Game& game, Score least, std::span<const Column> order,
                     const SolveOptions& options = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace connectk
