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

  // Each gives nothing while the bounds leave it open.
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
  // By column, the value of dropping there to the side to move, or nothing where that is illegal.
  // solve() leaves it empty.
  std::vector<std::optional<Bounds>> columns;
  std::uint64_t nodes = 0;  // A measure of the work, which may differ between runs and releases.
  std::chrono::duration<double> time{};
  // If it was asked for and found in time: best play by both sides, to the end of the game.
  std::optional<std::vector<Column>> pv{};
  // In a report of progress: the first moves of the line that is being searched.
  std::vector<Column> searching{};
};

struct SolverOptions {
  std::uint64_t memory = 0;           // The cap on the tables, in bytes; 0 suits the machine.
  int threads = 0;                    // For one call; 0 is all cores.
  bool use_book = true;               // Look positions up in an opening book, if the shape has one.
  std::filesystem::path book_file{};  // With use_book, a book in place of the built-in one.
  // A folder that keeps what is proven, for a later Solver to go on from. It is made if need be.
  std::filesystem::path journal{};
  bool plain_ordering = false;  // Orders moves with no network: slower, but a second opinion.
};

// For one call, which returns early when its time is up or a stop is requested.
struct SolveOptions {
  bool weak = false;  // Stop as soon as the outcome is known.
  std::optional<std::chrono::nanoseconds> time_limit{};
  std::stop_token stop{};
  // Called on the caller's thread, a few times a second during a long solve.
  std::function<void(const Solution& so_far)> on_progress{};
  int threads = 0;  // 0 is the solver's own number.
  bool pv = false;  // Also find best play. That takes the exact score, even with `weak`.
};

class Solver {
 public:
  // Throws an Error if the book file is unreadable, damaged or for another shape, if the journal is
  // for another shape or in use by another process, or if the system refuses the memory.
  explicit Solver(Shape shape, const SolverOptions& options = {});
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  Shape shape() const;

  // The game may be over. All three throw an Error if it has another shape than the solver, or if
  // they meet a score in the book that cannot be right.
  Solution solve(const Game& game, const SolveOptions& options = {});
  Solution solve_each_move(const Game& game, const SolveOptions& options = {});

  // Looks for the first column in `order` that scores at least `least`, which is far less work than
  // scoring them all. Unless it is stopped, that column's lower bound then reaches `least`, and the
  // upper bounds of those before it do not. It passes over illegal columns, and ignores `weak`
  // and `pv`.
  Solution find_move(const Game& game, Score least, std::span<const Column> order,
                     const SolveOptions& options = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace connectk
