// Scores every column of a stream of positions, on all threads, and delivers them in order.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

#include <connectk/solver.hpp>

#include "analysis/scored_position.hpp"
#include "analysis/solve_queue.hpp"

namespace connectk::analysis {

// The solver's time for each of many positions. It halves whenever it runs out, so that a board
// which is beyond the solver costs a short wait for each position, and not a long one. Positions
// that are solved win it back, or a few hard ones would cost a long run all but its easy ones.
class AdaptiveLimit {
 public:
  // Ample for any 7x6 position, with the book.
  static constexpr std::chrono::nanoseconds longest = std::chrono::seconds(8);

  std::chrono::nanoseconds time() const {
    return longest / (1 << (debt_ + solves_a_doubling - 1) / solves_a_doubling);
  }

  void ran_out() { debt_ = std::min(debt_ + solves_a_doubling, most_halvings * solves_a_doubling); }
  void sufficed() { debt_ = std::max(debt_ - 1, 0); }

 private:
  static constexpr int most_halvings = 7;
  // So it settles where about one position in a hundred is unknown, if any limit gives that.
  static constexpr int solves_a_doubling = 100;

  int debt_ = 0;
};

struct ScoringOptions {
  SolverOptions solver{};
  std::optional<std::chrono::nanoseconds> time_limit{};  // For a position; else an AdaptiveLimit.
  std::stop_token stop{};
};

class Scorer {
 public:
  // They come from any thread, but never two at once, and none after a stop.
  struct Listener {
    std::function<void(ScoredPosition)> scored;
    std::function<void(const Game&)> unknown;
    std::function<void()> still_working;
  };

  Scorer(Shape shape, const ScoringOptions& options, Listener listener);

  // The game is not over.
  void add(const Game& game);
  // These keep their places in the order.
  void add_scored(ScoredPosition position);
  void add_message(const std::function<void()>& deliver) { queue_.add_message(deliver); }
  // For while it waits for positions, since otherwise only a search calls `still_working`.
  void tick() { add_message(listener_.still_working); }

  // Waits for the deliveries, and throws what one threw.
  void finish() { queue_.finish(); }

  int threads() const { return threads_; }
  std::stop_token token() const { return queue_.token(); }

  // "the solver's time for a position (8s) ran out". For after finish().
  std::string why_unknown() const;

 private:
  std::chrono::nanoseconds time_limit();
  void learn(std::chrono::nanoseconds limit, bool sufficed);

  Listener listener_;
  std::optional<std::chrono::nanoseconds> given_limit_;
  std::mutex limit_mutex_;  // For the next two.
  AdaptiveLimit adaptive_limit_;
  std::chrono::nanoseconds shortest_missed_ = std::chrono::nanoseconds::max();
  int threads_;
  Solver solver_;
  SolveQueue queue_;
};

}  // namespace connectk::analysis
