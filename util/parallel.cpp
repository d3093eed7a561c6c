#include "util/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <future>
#include <system_error>
#include <thread>
#include <vector>

#include "util/platform.hpp"

namespace connectk {

int threads_or_all(int threads) { return threads > 0 ? threads : available_cores(); }

void run_jobs(std::int64_t count, int threads, const std::stop_token& stop,
              const NumberedJob& job) {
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

void stopping_on_error(std::stop_source& stop, const std::function<void()>& job) {
  try {
    job();
  } catch (...) {
    stop.request_stop();
    throw;
  }
}

void run_workers(int threads, std::stop_source& stop, const std::function<void()>& work,
                 const std::function<void()>& tick) {
  constexpr std::chrono::milliseconds tick_period{50};
  // Each future waits for its thread as it goes out of scope.
  std::vector<std::future<void>> workers;
  stopping_on_error(stop, [&] {
    while (std::ssize(workers) < threads) {
      workers.push_back(std::async(std::launch::async, [&] { stopping_on_error(stop, work); }));
    }
    for (std::future<void>& worker : workers) {
      while (worker.wait_for(tick_period) != std::future_status::ready) tick();
      worker.get();
    }
  });
}

}  // namespace connectk
