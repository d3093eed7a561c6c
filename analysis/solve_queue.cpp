#include "analysis/solve_queue.hpp"

#include <algorithm>
#include <system_error>

#include "solver/bounds.hpp"

namespace connectk::analysis {
namespace {

using Clock = std::chrono::steady_clock;

// Enough to keep the other threads busy while one hard position holds up the output.
constexpr std::size_t most_outstanding = 2048;

Solution combined(const std::optional<Solution>& earlier, const Solution& later) {
  return earlier ? solver::both(*earlier, later) : later;
}

}  // namespace

SolveQueue::SolveQueue(SolveOptions options)
    : options_(std::move(options)), relay_(options_.stop, [this] { stop_.request_stop(); }) {}

SolveQueue::~SolveQueue() { stop_.request_stop(); }

void SolveQueue::add(Method method, Deliver deliver) {
  push({std::move(method), std::move(deliver)});
}

void SolveQueue::add_message(const std::function<void()>& deliver) {
  push({.deliver = [deliver](const Solution&) { deliver(); }, .done = true});
}

void SolveQueue::finish() {
  {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
  }
  has_work_.notify_all();
  workers_.clear();
  if (failure_) std::rethrow_exception(failure_);
}

void SolveQueue::push(Task task) {
  std::unique_lock lock(mutex_);
  has_room_.wait(lock, token(), [&] { return tasks_.size() < most_outstanding; });
  if (stop_.stop_requested()) return;
  Task& added = tasks_.emplace_back(std::move(task));
  if (added.done) {
    deliver_ready();
    return;
  }
  waiting_.push_back(&added);
  has_work_.notify_one();
  if (std::ssize(workers_) >= std::min(++unsolved_, options_.threads)) return;
  try {
    workers_.emplace_back([this] { work(); });
  } catch (const std::system_error&) {
    // The system allows no more threads, and those that there are will get the same answers.
    if (workers_.empty()) throw;
  }
}

void SolveQueue::work() {
  std::unique_lock lock(mutex_);
  try {
    while (true) {
      has_work_.wait(lock, token(), [&] { return !waiting_.empty() || closed_; });
      if (waiting_.empty() || stop_.stop_requested()) return;
      Task& task = *waiting_.front();
      waiting_.pop_front();
      const int threads = fair_share();
      lock.unlock();
      Solution solution = solve(task, threads);
      lock.lock();
      task.solution = std::move(solution);
      task.done = true;
      --unsolved_;
      deliver_ready();
    }
  } catch (...) {
    if (!lock.owns_lock()) lock.lock();
    if (!failure_) failure_ = std::current_exception();
    stop_.request_stop();
  }
}

// When its share of the threads has doubled or halved, a solve begins again with that share. Little
// is lost, since the solver's tables keep what it has proven.
Solution SolveQueue::solve(const Task& task, int threads) {
  const Clock::time_point started = Clock::now();
  std::optional<Solution> so_far;
  SolveOptions options = options_;
  do {
    std::stop_source attempt;
    const std::stop_callback relay(token(), [&] { attempt.request_stop(); });
    options.threads = threads;
    options.stop = attempt.get_token();
    if (options_.time_limit && so_far) {
      options.time_limit = *options_.time_limit - (Clock::now() - started);
    }
    options.on_progress = [&](const Solution& progress) {
      const std::scoped_lock lock(mutex_);
      if (&task == &tasks_.front()) options_.on_progress(combined(so_far, progress));
      const int share = fair_share();
      if (share < 2 * threads && threads < 2 * share) return;
      threads = share;
      attempt.request_stop();
    };
    so_far = combined(so_far, task.method(options));
  } while (threads != options.threads && !stop_.stop_requested());
  return *so_far;
}

void SolveQueue::deliver_ready() {
  while (!failure_ && !tasks_.empty() && tasks_.front().done) {
    const Task task = std::move(tasks_.front());
    tasks_.pop_front();
    task.deliver(task.solution);
  }
  // Waking the reader for every single place would cost more than an easy position does.
  if (tasks_.size() <= most_outstanding / 2) has_room_.notify_one();
}

int SolveQueue::fair_share() const { return std::max(1, options_.threads / unsolved_); }

}  // namespace connectk::analysis
