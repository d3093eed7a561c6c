#include "tournament/runner.hpp"

#include <algorithm>
#include <chrono>
#include <future>
#include <mutex>
#include <vector>

#include "core/machine.hpp"
#include "tournament/referee.hpp"

namespace connectk {
namespace {

constexpr std::chrono::milliseconds progress_period{50};

class Runner {
 public:
  Runner(Schedule& schedule, GameLog& log, const Config& config, const AgentRegistry& registry,
         const TournamentOptions& options)
      : schedule_(schedule), log_(log), config_(config), registry_(registry), options_(options) {}

  bool run() {
    const std::stop_callback pass_on(options_.stop, [&] { stop_.request_stop(); });
    report_progress();
    while (true) {
      next_ = end_;
      end_ = schedule_.plan_stage(log_.results());
      if (end_ <= next_) return true;
      play_stage();
      if (log_.results().played() < end_) return false;
    }
  }

 private:
  void report_progress() {
    if (!options_.progress) return;
    std::unique_lock lock(mutex_);
    const std::int64_t played = log_.results().played();
    lock.unlock();
    options_.progress(played, schedule_.games());
  }

  void play_stage() {
    const GameIndex threads =
        std::clamp<GameIndex>(options_.concurrency.value_or(available_cores()), 1, end_ - next_);
    // Each future waits for its thread as it goes out of scope.
    std::vector<std::future<void>> workers;
    stopping_all_on_error([&] {
      while (std::ssize(workers) < threads) {
        workers.push_back(
            std::async(std::launch::async, [this] { stopping_all_on_error([this] { work(); }); }));
      }
      for (std::future<void>& worker : workers) {
        while (worker.wait_for(progress_period) != std::future_status::ready) report_progress();
        worker.get();
      }
    });
  }

  template <class Work>
  void stopping_all_on_error(Work work) {
    try {
      work();
    } catch (...) {
      stop_.request_stop();
      throw;
    }
  }

  // Call with the mutex held.
  std::optional<GameIndex> take_game() {
    while (next_ < end_ && log_.results()[next_].played()) ++next_;
    if (next_ == end_ || stop_.stop_requested()) return std::nullopt;
    return next_++;
  }

  void work() {
    Referee referee(config_, registry_);
    const std::stop_token stop = stop_.get_token();
    std::unique_lock lock(mutex_);
    while (const std::optional<GameIndex> index = take_game()) {
      lock.unlock();
      const Fixture fixture = schedule_.fixture(*index);
      const std::optional<GameRecord> record = referee.play(*index, fixture, stop);
      if (!record) return;
      const std::string line = format_record(*record, config_.shape) + '\n';
      lock.lock();
      log_.add(*record, fixture.first, fixture.second, line);
    }
  }

  Schedule& schedule_;
  GameLog& log_;
  const Config& config_;
  const AgentRegistry& registry_;
  const TournamentOptions& options_;
  std::stop_source stop_;
  std::mutex mutex_;  // Guards the log and next_.
  GameIndex next_ = 0;
  GameIndex end_ = 0;
};

}  // namespace

bool play_schedule(Schedule& schedule, GameLog& log, const Config& config,
                   const AgentRegistry& registry, const TournamentOptions& options) {
  return Runner(schedule, log, config, registry, options).run();
}

}  // namespace connectk
