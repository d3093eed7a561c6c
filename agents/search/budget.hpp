// When a search must answer. Work is counted in the searcher's own unit, nodes or playouts, and the
// clock is never read unless there is a time limit.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <limits>
#include <optional>
#include <stop_token>

#include <connectk/agent.hpp>

namespace connectk {

// What an agent's own options allow it for a move.
struct SearchLimits {
  static constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

  std::optional<std::chrono::nanoseconds> time;
  std::uint64_t work = unlimited;
  std::uint64_t work_without_clock = unlimited;
};

class Budget {
 public:
  Budget() = default;

  // The time starts now.
  Budget(const SearchLimits& own_limits, const Game& game, const MoveLimits& limits)
      : work_(own_limits.work), stop_(limits.stop) {
    if (own_limits.time) end_within(*own_limits.time);
    if (const auto time = limits.time_to_think(game)) end_within(*time);
    if (deadline_ == never) work_ = std::min(work_, own_limits.work_without_clock);
  }

  std::uint64_t work() const { return work_; }

  // For a part of the move's work, which may have to leave some time to spare.
  Budget part(std::uint64_t work, std::chrono::nanoseconds spare = {}) const {
    Budget part = *this;
    part.work_ = work;
    if (deadline_ != never) part.deadline_ -= spare;
    return part;
  }

  bool interrupted() const {
    return stop_.stop_requested() || (deadline_ != never && Clock::now() >= deadline_);
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr Clock::time_point never = Clock::time_point::max();

  // A little is kept back, so that the answer arrives inside the limit.
  void end_within(std::chrono::nanoseconds time) {
    const auto reserve =
        std::min<std::chrono::nanoseconds>(time / 10, std::chrono::milliseconds(5));
    const Clock::time_point now = Clock::now();
    deadline_ = now + std::min<Clock::duration>(time - reserve, deadline_ - now);
  }

  std::uint64_t work_ = SearchLimits::unlimited;
  Clock::time_point deadline_ = never;
  std::stop_token stop_;
};

}  // namespace connectk
