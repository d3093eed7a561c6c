// One line of thinking, in which only the latest question matters: asking anew stops the thinking
// about the one before. So however many requests come, they cannot pile up work.
#pragma once

#include <mutex>
#include <stop_token>

namespace connectk::play {

class LatestRequest {
 public:
  // For the present question.
  std::stop_token token() const {
    const std::scoped_lock lock(mutex_);
    return source_.get_token();
  }

  // Stops the present question, and returns the token for the next.
  std::stop_token renew() {
    const std::scoped_lock lock(mutex_);
    source_.request_stop();
    if (!ended_) source_ = {};
    return source_.get_token();
  }

  // Stops the present question and all later ones.
  void end() {
    const std::scoped_lock lock(mutex_);
    ended_ = true;
    source_.request_stop();
  }

 private:
  mutable std::mutex mutex_;
  std::stop_source source_;
  bool ended_ = false;
};

}  // namespace connectk::play
