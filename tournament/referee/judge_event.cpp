#include "tournament/referee/judge_event.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include <connectk/notation.hpp>

#include "tournament/referee/accuracy_report.hpp"
#include "util/parallel.hpp"

namespace connectk {

void judge_event(const std::filesystem::path& folder, const Results& results, Solver& solver,
                 JudgementCache& cache, const JudgingOptions& options,
                 const std::stop_token& stop) {
  // In this order games that begin alike come together, and find the tables warm.
  std::map<GameKey, std::int64_t> waiting;  // With the number of times that each was played.
  std::int64_t judged = 0;
  const auto take = [&](const GameRecord& record) {
    GameKey game(record, cache.shape());
    ++(cache.serves(game, options.time_limit) ? judged : waiting[std::move(game)]);
  };
  if (!for_each_game(folder, results, take, stop)) return;
  if (waiting.empty()) return;
  cache.claim();

  const int threads = threads_or_all(options.solver.threads);
  const auto workers = static_cast<int>(std::min<std::int64_t>(threads, std::ssize(waiting)));
  std::stop_source halt;
  const std::stop_callback pass_on(stop, [&] { halt.request_stop(); });
  const SolveOptions each{
      .time_limit = options.time_limit, .stop = halt.get_token(), .threads = threads / workers};

  std::mutex mutex;  // Guards the cache, `waiting` and `judged`.
  const auto work = [&] {
    std::unique_lock lock(mutex);
    while (!waiting.empty() && !halt.stop_requested()) {
      const auto [game, copies] = *waiting.begin();
      waiting.erase(waiting.begin());
      analysis::Judgement judgement = cache.find(game);
      lock.unlock();
      judgement = analysis::judge_further(solver, parse_moves(game.moves, cache.shape()),
                                          std::move(judgement), each);
      lock.lock();
      const bool cut_short = halt.stop_requested();
      cache.add(game, judgement, cut_short ? std::nullopt : each.time_limit);
      if (!cut_short) judged += copies;
    }
  };
  const auto report_progress = [&] {
    if (!options.progress) return;
    std::unique_lock lock(mutex);
    const std::int64_t so_far = judged;
    lock.unlock();
    options.progress(so_far, results.played());
  };
  report_progress();
  run_workers(workers, halt, work, report_progress);
}

}  // namespace connectk
