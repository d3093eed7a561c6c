// Threads that share a job, and fail together.
#pragma once

#include <functional>
#include <stop_token>

namespace connectk {

// Requests a stop if the job throws, and lets the error pass.
void stopping_on_error(std::stop_source& stop, const std::function<void()>& job);

// Runs `work` on so many threads, and meanwhile `tick` on this one, several times a second. If any
// of them throws, a stop is requested, and the error comes out here once all have ended.
void run_workers(int threads, std::stop_source& stop, const std::function<void()>& work,
                 const std::function<void()>& tick);

}  // namespace connectk
