// Solves a stream of positions, several at once, and delivers the answers in the order of the
// questions, each as soon as it is known. The threads are shared out evenly among the positions in
// hand: one each in a long batch, where that wastes least, and all for a lone or last position.
// Deliveries and reports of progress come from any thread, but never two at once.
#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include <connectk/solver.hpp>

namespace connectk::analysis {

class SolveQueue {
 public:
  // Solves one position. It may be stopped and called again with another number of threads.
  using Method = std::function<Solution(const SolveOptions&)>;
  using Deliver = std::function<void(const Solution&)>;

  // `options.threads` is the number for all positions together. Progress is that of the position
  // whose answer is due next.
  explicit SolveQueue(SolveOptions options);
  SolveQueue(const SolveQueue&) = delete;
  SolveQueue& operator=(const SolveQueue&) = delete;
  ~SolveQueue();

  // Both wait while many answers are outstanding. After a stop, what was not begun is dropped.
  void add(Method method, Deliver deliver);
  void add_message(const std::function<void()>& deliver);

  // Waits for the deliveries, and throws what a solve or a delivery threw.
  void finish();

  // Stopped by `options.stop`, or by a failure.
  std::stop_token token() const { return stop_.get_token(); }

 private:
  struct Task {
    Method method;
    Deliver deliver;
    Solution solution;
    bool done = false;
  };

  void push(Task task);
  void work();
  Solution solve(const Task& task, int threads);
  void deliver_ready();
  int fair_share() const;

  SolveOptions options_;
  std::stop_source stop_;
  std::stop_callback<std::function<void()>> relay_;

  std::mutex mutex_;
  std::condition_variable_any has_work_;
  std::condition_variable_any has_room_;
  std::deque<Task> tasks_;  // Not yet delivered.
  std::deque<Task*> waiting_;
  int unsolved_ = 0;
  bool closed_ = false;
  std::exception_ptr failure_;
  std::vector<std::jthread> workers_;
};

}  // namespace connectk::analysis
