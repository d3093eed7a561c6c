#include "cli/event.hpp"

#include <filesystem>
#include <utility>

#include <fmt/core.h>

#include "cli/interrupt.hpp"
#include "cli/options/arguments.hpp"
#include "cli/output/console.hpp"
#include "cli/output/standings.hpp"
#include "core/game_record.hpp"
#include "core/shape_json.hpp"
#include "tournament/report/standings_json.hpp"
#include "tournament/run/results_folder.hpp"
#include "util/platform.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

namespace fs = std::filesystem;

constexpr int max_concurrency = 1024;

// "600 games", or "up to 600 games".
std::string size_of(const TournamentPlan& plan, std::int64_t games) {
  return (plan.may_end_early ? "up to " : "") + counted(games, "game");
}

void print_plan(const TournamentPlan& plan, Shard shard) {
  print_line(fmt::format("{}: {} of {} on {}", styled(plan.name, Style::bold), plan.format,
                         counted(plan.agents, "agent"), describe(plan.shape)));
  print_line(fmt::format("{} from {}{}, each played from both sides", size_of(plan, plan.games),
                         counted(plan.openings, "opening"), plan.agents > 2 ? " a pairing" : ""));
  if (!plan.limits.empty()) print_line(wrapped(plan.limits));
  if (shard.count == 1) return;
  print_line(fmt::format("shard {} of {} has {} of the games", shard.number, shard.count,
                         with_commas(shard.games_among(plan.games))));
}

Status dry_run(const Tournament& tournament, TournamentOptions options, bool json) {
  bool warned = false;
  options.warn = [&warned, warn = options.warn](const std::string& warning) {
    warned = true;
    warn(warning);
  };
  const TournamentRun run = tournament.preview(options);
  const TournamentPlan& plan = run.plan;
  const std::int64_t games = options.shard.games_among(plan.games);
  const std::int64_t played = run.earlier_games;
  if (options.stop.stop_requested()) return Status::interrupted;
  if (json) {
    print_line(JsonObject()
                   .add("name", plan.name)
                   .add("format", plan.format)
                   .add_all(shape_json(plan.shape))
                   .add("agents", plan.agents)
                   .add("games", games)
                   .add("openings", plan.openings)
                   .add("played", played)
                   .add("folder", options.folder.string())
                   .add("left_out", left_out_json(run.standings.left_out))
                   .text());
  } else {
    print_plan(plan, options.shard);
    print_line(fmt::format("{} A run would add {} to {}.",
                           warned ? "The event can be played." : "Every agent made a move.",
                           size_of(plan, games - played), printable(options.folder.string())));
  }
  return Status::done;
}

TournamentRun run_with_progress(const Tournament& tournament, TournamentOptions options) {
  ProgressLine line;
  bool starting = true;
  options.progress = [&](std::int64_t played, std::int64_t games) {
    if (std::exchange(starting, false) && played > 0 && played < games) {
      report(fmt::format("resuming after {} of {}", with_commas(played),
                         size_of(tournament.plan(), games)));
    }
    line.show_bar(played, games, "games");
  };
  return tournament.run(options);
}

void report_files(const TournamentRun& run, const TournamentOptions& options) {
  const TournamentPlan& plan = run.plan;
  const std::string folder = printable(options.folder.string());
  for (const fs::path& log : run.logs) report("a forfeit is logged in " + printable(log.string()));
  if (options.shard.games_among(plan.games) == 0) {
    report(fmt::format("this shard has no games, since the event has only {} to share out",
                       counted(plan.games / 2, "pair")));
    return;
  }
  if (run.earlier_games < run.standings.games) {
    report(fmt::format("games.jsonl, standings.csv and report.html are in {}", folder));
    if (std::error_code absent; exists(options.folder / output_folder_name, absent)) {
      report("what the bots printed is in " +
             printable((options.folder / output_folder_name).string()));
    }
  } else {
    report(fmt::format(
        "this {} was already finished; to start afresh, choose another folder with --out, or "
        "remove {}",
        options.shard.count > 1 ? "shard" : "event", folder));
  }
  if (options.shard.count > 1) {
    report("these standings are of one shard; 'connectk report DIR...' merges the folders of all");
  }
}

}  // namespace

TournamentOptions event_options(const Arguments& arguments, const std::stop_token& stop) {
  return {.folder = arguments.parsed("out", parse_folder).value_or(""),
          .concurrency = arguments.integer("concurrency", 1, max_concurrency),
          .stop = stop,
          .warn = [](const std::string& warning) { report("warning: " + warning); }};
}

void warn_before_event(const TournamentPlan& plan, const TournamentOptions& options) {
  for (const std::string& warning : plan.warnings) report("warning: " + warning);
  const int games = options.concurrency.value_or(available_cores());
  if (games > available_cores()) {
    report(fmt::format(
        "warning: more games at a time than the {} here weakens agents on a clock, and can make "
        "bots lose on time",
        counted(available_cores(), "core")));
  }
  if (plan.most_concurrency && games > *plan.most_concurrency) {
    report(fmt::format("warning: the limit on open files allows only {} at a time; see 'ulimit -n'",
                       counted(*plan.most_concurrency, "game")));
  }
}

EventEnd play_event(const Tournament& tournament, const TournamentOptions& options,
                    const Arguments& arguments) {
  if (arguments.has("dry-run")) return {dry_run(tournament, options, arguments.has("json"))};
  const TournamentRun run = run_with_progress(tournament, options);
  if (!run.finished) {
    report(fmt::format("interrupted with {} of {} saved in {}; the same command resumes",
                       with_commas(run.standings.games),
                       size_of(run.plan, options.shard.games_among(run.plan.games)),
                       printable(options.folder.string())));
    return {Status::interrupted};
  }
  if (arguments.has("json")) {
    print_line(standings_json(run.standings).text());
  } else {
    print_plan(run.plan, options.shard);
    print_line();
    print_standings(run.standings);
  }
  report_files(run, options);
  return {Status::done, run};
}

Status until_interrupted(Status (*work)(const Arguments&, const std::stop_token&),
                         const Arguments& arguments) {
  const Interrupt interrupt;
  try {
    return work(arguments, interrupt.token());
  } catch (const Error&) {
    if (!interrupt.happened()) throw;
    report("interrupted; no saved game is lost, and the same command resumes");
    return Status::interrupted;
  }
}

}  // namespace connectk::cli
