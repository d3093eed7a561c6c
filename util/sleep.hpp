// A sleep that a stop cuts short.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace connectk {

// False if the stop came.
inline bool interruptible_sleep(std::chrono::nanoseconds time, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any alarm;
  return !alarm.wait_for(lock, stop, time, [&] { return stop.stop_requested(); });
}

}  // namespace connectk
