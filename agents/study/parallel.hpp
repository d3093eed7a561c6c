// Shares numbered jobs among threads.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>

namespace connectk::study {

// `worker` is below the number of threads, and no two calls have the same one at once.
using Job = std::function<void(int worker, std::int64_t index)>;

// Begins the jobs in order, and waits for them. After a stop or an exception no more are begun, and
// the first exception is thrown here.
void run_jobs(std::int64_t count, int threads, const std::stop_token& stop, const Job& job);

}  // namespace connectk::study
