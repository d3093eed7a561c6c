#include "python/bindings/long_call.hpp"

#include <chrono>
#include <memory>
#include <thread>

#include <connectk/error.hpp>

namespace connectk::python {
namespace {

// At exit, Python ends a daemon thread that wants the GIL by unwinding it, which would abort in a
// destructor or a handler. Such a thread waits for the end of the process instead.
void hang_if_python_is_ending_this_thread() {
  while (!std::current_exception()) std::this_thread::sleep_for(std::chrono::hours(1));
}

void take_gil(PyThreadState* thread) noexcept {
  try {
    PyEval_RestoreThread(thread);
  } catch (...) {
    hang_if_python_is_ending_this_thread();
  }
}

using ReleasedGil = std::unique_ptr<PyThreadState, decltype(&take_gil)>;

}  // namespace

void LongCall::run(const std::function<void()>& work) {
  std::packaged_task<void()> whole(work);
  const std::jthread worker([&] {
    whole();
    const std::scoped_lock lock(mutex_);
    finished_ = true;
    news_.notify_one();
  });
  for (bool finished = false; !finished; look_around()) {
    std::deque<std::packaged_task<void()>> tasks;
    {
      const ReleasedGil released(PyEval_SaveThread(), take_gil);
      std::unique_lock lock(mutex_);
      news_.wait_for(lock, std::chrono::milliseconds(50),
                     [&] { return finished_ || !tasks_.empty(); });
      tasks.swap(tasks_);
      finished = finished_;
    }
    for (std::packaged_task<void()>& task : tasks) task();
  }
  if (failure_) std::rethrow_exception(failure_);
  whole.get_future().get();
}

void LongCall::run_here(const std::function<void()>& work) {
  {
    const ReleasedGil released(PyEval_SaveThread(), take_gil);
    work();
  }
  look_around();
  if (failure_) std::rethrow_exception(failure_);
}

void LongCall::poll() {
  take_gil(caller_);
  look_around();
  PyEval_SaveThread();
}

void LongCall::report(std::int64_t done, std::int64_t total) {
  total_ = total;
  done_ = done;
}

void LongCall::ask_caller(const std::function<void()>& task) {
  std::unique_lock lock(mutex_);
  const std::future<void> ran = tasks_.emplace_back([&] { attempt(task); }).get_future();
  lock.unlock();
  news_.notify_one();
  ran.wait();
  if (stop_.stop_requested()) throw Error("the call was stopped", Error::Kind::failure);
}

// After the first failure no more Python code is run.
void LongCall::attempt(const std::function<void()>& task) {
  try {
    if (!failure_) task();
  } catch (...) {
    hang_if_python_is_ending_this_thread();
    failure_ = std::current_exception();
    stop_.request_stop();
  }
}

void LongCall::look_around() {
  attempt([this] {
    if (PyErr_CheckSignals() != 0) throw nanobind::python_error();
    if (progress_.is_none() || shown_ == done_) return;
    shown_ = done_;
    progress_(shown_, total_.load());
  });
}

}  // namespace connectk::python
