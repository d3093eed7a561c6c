// Threads that share some work, and fail together.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>

namespace connectk {

// As many as are asked for, or for 0 one for each core.
int threads_or_all(int threads);

// `worker` is below the number of threads, and no two calls have the same one at once. Worker 0 is
// the caller's thread.
using NumberedJob = std::function<void(int worker, std::int64_t index)>;

// Begins the jobs in order, and waits for them. After a stop or an exception no more are begun, and
// the first exception is thrown here.
void run_jobs(std::int64_t count, int threads, const std::stop_token& stop, const NumberedJob& job);

// Requests a stop if the job throws, and lets the error pass.
void stopping_on_error(std::stop_source& stop, const std::function<void()>& job);

// Runs `work` on so many threads, and meanwhile `tick` on this one, several times a second. If any
// of them throws, a stop is requested, and the error comes out here once all have ended.
void run_workers(int threads, std::stop_source& stop, const std::function<void()>& work,
                 const std::function<void()>& tick);

}  // namespace connectk
