// Shares an Api among requests that overlap, and saves its state after every change. Only the event
// loop calls the Api, so there are no locks. Jobs run beside it, one of each kind at most: a newer
// question stops the older, and a change stops the computer's search. So work cannot pile up.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <thread>
#include <utility>
#include <vector>

#include "play/api/api.hpp"
#include "play/http/state_file.hpp"

namespace connectk::play {

class Dispatcher {
 public:
  using OnReply = std::function<void(const Reply&)>;
  using PostToLoop = std::function<void(std::function<void()>)>;  // From any thread.

  Dispatcher(Api& api, StateFile& file, PostToLoop post_to_loop)
      : api_(api), file_(file), post_to_loop_(std::move(post_to_loop)) {}

  Reply state() const { return api_.state(); }

  void post(std::string_view route, std::string_view body, const OnReply& on_reply) {
    const std::variant<Reply, Job> begun = api_.begin(route, body);
    const Job* job = std::get_if<Job>(&begun);
    if (!job) {
      deliver(std::get<Reply>(begun), on_reply);
    } else if (job->kind != Job::Kind::computer_move) {
      start(*job, on_reply);
    } else if (const auto waiting = awaiting_move_.lock()) {
      waiting->push_back(on_reply);  // Another tab, which will find that the move was made.
    } else {
      awaiting_move_ = start(*job, on_reply);
    }
  }

 private:
  std::weak_ptr<std::vector<OnReply>> start(const Job& job, const OnReply& on_reply) {
    auto waiting = std::make_shared<std::vector<OnReply>>(1, on_reply);
    threads_.erase(job.kind);  // Stops the older job, and joins it.
    threads_[job.kind] = std::jthread([this, job, waiting](const std::stop_token& stop) mutable {
      post_to_loop_([this, waiting = std::move(waiting), result = job.run(stop)] {
        for (const OnReply& each : *waiting) deliver(api_.finish(result), each);
      });
    });
    return waiting;
  }

  void deliver(const Reply& reply, const OnReply& on_reply) {
    if (std::exchange(revision_, api_.revision()) != api_.revision()) {
      threads_[Job::Kind::computer_move].request_stop();
      awaiting_move_.reset();
      file_.write(api_.saved_state());
    }
    on_reply(reply);
  }

  Api& api_;
  StateFile& file_;
  PostToLoop post_to_loop_;
  std::int64_t revision_ = api_.revision();
  std::weak_ptr<std::vector<OnReply>> awaiting_move_;
  std::map<Job::Kind, std::jthread> threads_;  // Last, so that they are the first to end.
};

}  // namespace connectk::play
