#include "tournament/run/runner.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "tournament/formats/ladder.hpp"
#include "tournament/run/arbiter.hpp"
#include "tournament/run/output_folder.hpp"
#include "tournament/run/results_folder.hpp"
#include "util/file.hpp"
#include "util/parallel.hpp"
#include "util/platform.hpp"

namespace connectk {
namespace {

// For each thread. Each agent may hold a large table or a process.
constexpr int most_agents_kept = 8;
// More when there are external bots, which can take seconds to start again.
constexpr int most_bots_kept = 24;

bool holds(Shard shard, GameIndex index) { return index / 2 % shard.count == shard.number - 1; }

// A process holds four files, and more while it starts.
std::optional<int> room_for_processes(const Config& config) {
  constexpr std::uint64_t files_a_process = 6;
  constexpr std::uint64_t other_files = 32;
  constexpr std::uint64_t plenty = 1 << 20;
  const auto holds_process = [](const Entrant& entrant) { return entrant.traits.holds_process; };
  if (std::ranges::none_of(config.entrants, holds_process)) return std::nullopt;
  const std::uint64_t spare = std::clamp(open_file_limit(), other_files, plenty) - other_files;
  return std::max(2, static_cast<int>(spare / files_a_process));
}

class Runner {
 public:
  Runner(Schedule& schedule, GameLog& log, const Config& config, const AgentRegistry& registry,
         const TournamentOptions& options)
      : schedule_(schedule),
        log_(log),
        config_(config),
        registry_(registry),
        options_(options),
        output_(options.folder / output_folder_name),
        games_(options.shard.games_among(schedule.games()) -
               cancelled_games(config.rules, schedule, log.results())),
        played_(played_in(options.shard, log.results())) {}

  bool run() {
    const std::stop_callback pass_on(options_.stop, [&] { stop_.request_stop(); });
    report_progress();
    int threads = options_.concurrency.value_or(available_cores());
    threads = std::min(threads, most_concurrency(config_).value_or(threads));
    threads = static_cast<int>(std::max<GameIndex>(1, std::min<GameIndex>(threads, games_)));
    const std::optional<int> room = room_for_processes(config_);
    const int kept = room ? std::clamp(*room / threads, 2, most_bots_kept) : most_agents_kept;
    const auto play = [&] {
      Arbiter arbiter(config_, registry_, kept, stop_.get_token());
      // Before the agents are closed, which can take a while.
      stopping_on_error(stop_, [&] { work(arbiter); });
    };
    run_workers(threads, stop_, play, [&] { report_progress(); });
    if (options_.warn) std::ranges::for_each(warnings_, options_.warn);
    return finished_;
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  void report_progress() {
    if (!options_.progress) return;
    Lock lock(mutex_);
    const std::int64_t played = played_;
    lock.unlock();
    options_.progress(played, games_);
  }

  // Whoever ends the last game of a stage plans the next. The others wait, and keep their agents.
  std::optional<GameIndex> take_game(Lock& lock) {
    while (!finished_ && !stop_.stop_requested()) {
      if (next_ < end_) {
        const GameIndex index = next_++;
        const bool due = !log_.results()[index].played() && holds(options_.shard, index);
        if (due && !is_cancelled(config_.rules, schedule_, index)) return index;
      } else if (running_ > 0) {
        planned_.wait(lock, stop_.get_token(), [&] { return next_ < end_ || finished_; });
      } else {
        ++running_;  // So that nobody plans again if this throws.
        end_ = plan_checked_stage(schedule_, next_, log_.results());
        --running_;
        finished_ = end_ == next_;
        planned_.notify_all();
      }
    }
    return std::nullopt;
  }

  void keep_forfeit_log(const PlayedGame& game, const Fixture& fixture) const {
    const int loser = game.record.result == Result::first_wins ? fixture.second : fixture.first;
    const std::filesystem::path file =
        options_.folder / forfeit_log_name(loser, config_.entrants[loser].name);
    make_folder(file.parent_path());
    // Not replace_file(), whose wait for the disk would come after every forfeit.
    File(file, File::Mode::replace).write(game.forfeit_log);
  }

  void work(Arbiter& arbiter) {
    Lock lock(mutex_);
    while (const std::optional<GameIndex> index = take_game(lock)) {
      const Fixture fixture = schedule_.fixture(*index);
      ++running_;
      lock.unlock();
      const std::optional<PlayedGame> game = arbiter.play(*index, fixture);
      if (!game) return;
      const std::string line = format_record(game->record, config_.shape) + '\n';
      // Before the game is logged, since a resumed event does not play it again.
      const bool kept = game->output.empty() || output_.add(game->record.id, game->output);
      lock.lock();
      if (!kept) warnings_.insert(output_.warning());
      warnings_.insert(game->warnings.begin(), game->warnings.end());
      for (const int agent : {fixture.first, fixture.second}) {
        if (const auto& files = config_.entrants[agent].files) log_.update_files(agent, *files);
      }
      log_.add(game->record, fixture.first, fixture.second, line);
      // After another thread's failed write, the log takes no more.
      if (!log_.results()[*index].played()) return;
      if (is_forfeit(game->record.reason)) keep_forfeit_log(*game, fixture);
      --running_;
      ++played_;
    }
  }

  Schedule& schedule_;
  GameLog& log_;
  const Config& config_;
  const AgentRegistry& registry_;
  const TournamentOptions& options_;
  OutputFolder output_;
  GameIndex games_;  // Of this shard.
  std::stop_source stop_;
  std::mutex mutex_;  // Guards the schedule, the log and all below.
  std::condition_variable_any planned_;
  GameIndex next_ = 0;
  GameIndex end_ = 0;
  std::int64_t played_;
  int running_ = 0;  // A game that is given up stays counted, so its stage never ends.
  bool finished_ = false;
  std::set<std::string> warnings_;
};

}  // namespace

std::int64_t played_in(Shard shard, const Results& results) {
  std::int64_t played = 0;
  for (GameIndex index = 0; index < results.end(); ++index) {
    if (results[index].played() && holds(shard, index)) ++played;
  }
  return played;
}

std::optional<int> most_concurrency(const Config& config) {
  const std::optional<int> room = room_for_processes(config);
  return room ? std::optional(*room / 2) : std::nullopt;
}

bool play_schedule(Schedule& schedule, GameLog& log, const Config& config,
                   const AgentRegistry& registry, const TournamentOptions& options) {
  return Runner(schedule, log, config, registry, options).run();
}

}  // namespace connectk
