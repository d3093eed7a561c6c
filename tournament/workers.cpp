#include "tournament/workers.hpp"

#include <chrono>
#include <future>
#include <vector>

namespace connectk {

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
