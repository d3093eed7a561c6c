#include "agents/study/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace connectk::study {

void run_jobs(std::int64_t count, int threads, const std::stop_token& stop, const Job& job) {
  std::atomic<std::int64_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto work = [&](int worker) {
    try {
      for (std::int64_t index = next++; index < count; index = next++) {
        if (failed || stop.stop_requested()) return;
        job(worker, index);
      }
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
  std::vector<std::jthread> others;
  try {
    for (int worker = 1; worker < std::min<std::int64_t>(threads, count); ++worker) {
      others.emplace_back(work, worker);
    }
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // The system allows no more threads, and those that there are will do the same jobs.
  }
  work(0);
  others.clear();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace connectk::study
