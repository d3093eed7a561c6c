// Deals out one job's time among its steps. It starts when it is made; without a limit, no step has
// one either.
#pragma once

#include <algorithm>
#include <chrono>
#include <optional>

namespace connectk {

class Deadline {
 public:
  using Duration = std::chrono::nanoseconds;

  explicit Deadline(std::optional<Duration> limit) : limit_(limit) {}

  // So many of `parts` equal parts of the time that is left.
  std::optional<Duration> share(int taken, int parts) const {
    if (!limit_) return std::nullopt;
    const Duration left = *limit_ - (std::chrono::steady_clock::now() - started_);
    return std::max(left, Duration::zero()) / parts * taken;
  }

  std::optional<Duration> left() const { return share(1, 1); }

 private:
  std::optional<Duration> limit_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

}  // namespace connectk
