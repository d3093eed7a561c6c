// A call that may take long. Its work runs on another thread without the GIL, while the caller's
// thread looks out for Ctrl-C, shows progress, and runs what Python code the work asks for. So a
// user's function always runs on the user's own thread, and what it raises comes back as it is.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <future>
#include <mutex>
#include <stop_token>

#include <nanobind/nanobind.h>

namespace connectk::python {

class LongCall {
 public:
  // `progress` is None, or takes how much is done and the total, which is 0 if it is not known.
  explicit LongCall(nanobind::object progress = nanobind::none())
      : progress_(std::move(progress)) {}

  // Raises what Python code raised, or else throws what the work threw.
  void run(const std::function<void()>& work);

  // For work that mostly takes less time than starting a thread would. It runs on this one, without
  // the GIL, and must call poll() several times a second.
  void run_here(const std::function<void()>& work);
  void poll();

  // These three are for any thread of the work.
  std::stop_token token() const { return stop_.get_token(); }
  void report(std::int64_t done, std::int64_t total);
  // Waits until the task has run with the GIL. Throws an Error if the call has failed.
  void ask_caller(const std::function<void()>& task);

 private:
  void attempt(const std::function<void()>& task);
  void look_around();

  nanobind::object progress_;
  PyThreadState* caller_ = PyThreadState_Get();
  std::stop_source stop_;
  std::exception_ptr failure_;
  std::atomic<std::int64_t> done_ = -1;
  std::atomic<std::int64_t> total_ = 0;
  std::int64_t shown_ = -1;

  std::mutex mutex_;
  std::condition_variable news_;
  std::deque<std::packaged_task<void()>> tasks_;
  bool finished_ = false;
};

}  // namespace connectk::python
