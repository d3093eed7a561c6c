// connectk report: merges results, rebuilds what is derived from them, and judges their moves.
#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/interrupt.hpp"
#include "cli/options/arguments.hpp"
#include "cli/options/solver_flags.hpp"
#include "cli/output/accuracy_text.hpp"
#include "cli/output/console.hpp"
#include "cli/output/standings.hpp"
#include "tournament/report/merge.hpp"
#include "tournament/report/standings_json.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

constexpr std::chrono::seconds default_time_limit{2};
constexpr Option time_limit_option{"time-limit", "T",
                                   "the most to spend on judging one game (default 2s)"};

std::optional<JudgingOptions> judging_options(const Arguments& arguments) {
  if (arguments.has("referee")) {
    return JudgingOptions{
        solver_options(arguments),
        arguments.parsed(time_limit_option.name, parse_duration).value_or(default_time_limit)};
  }
  for (const Option& option :
       {time_limit_option, threads_option, memory_option, book_option, no_book_option}) {
    if (!arguments.has(option.name)) continue;
    throw Error(fmt::format("{} is for judging moves; add --referee", flag_of(option.name)));
  }
  return std::nullopt;
}

std::optional<Merged> merge_with_progress(MergeOptions options) {
  const Interrupt interrupt;
  options.stop = interrupt.token();
  ProgressLine reading;
  options.progress = [&](std::int64_t games) { reading.show(counted(games, "game") + " read"); };
  std::optional<ProgressLine> judging;
  const auto show_judging = [&](std::int64_t judged, std::int64_t games) {
    if (!judging) {
      reading.clear();
      judging.emplace();
      if (judged > 0) {
        report(fmt::format("resuming after {} of {} judged", with_commas(judged),
                           counted(games, "game")));
      }
    }
    judging->show_bar(judged, games, "games judged");
  };
  if (options.judging) options.judging->progress = show_judging;
  return merge_results(options);
}

void print_json(const Merged& merged) {
  const auto& [standings, missing, missing_games] = merged.summary;
  JsonObject object = standings_json(standings);
  if (missing_games > 0) {
    std::vector<std::vector<std::int64_t>> ids;
    ids.reserve(missing.size());
    for (const auto [first, last] : missing) ids.push_back({first, last});
    object.add("missing_games", missing_games).add("missing_ids", ids);
  }
  if (merged.accuracy) object.add("referee", to_json(*merged.accuracy, standings));
  print_line(object.text());
}

void print_event(const Merged& merged) {
  auto event = merged.header.event;
  print_line(fmt::format("{}: {} of {} on {}", styled(printable(event["name"]), Style::bold),
                         printable(event["format"]),
                         counted(std::ssize(merged.header.players), "agent"),
                         describe(merged.header.shape)));
  print_line();
  print_standings(merged.summary.standings);
  if (merged.accuracy) print_accuracy(*merged.accuracy, merged.summary.standings);
}

void report_outcome(const Merged& merged) {
  const std::string folder = printable(merged.folder.string());
  if (merged.repeats > 0) {
    report(fmt::format("left out {}: each game counts once", counted(merged.repeats, "repeat")));
  }
  if (const std::int64_t missing = merged.summary.missing_games; missing > 0) {
    report(fmt::format(
        "warning: {} missing: {}; add the shards that have them, or play them with 'connectk "
        "tournament CONFIG --out {}'",
        counted(missing, "game"), format_ranges(merged.summary.missing), folder));
  }
  if (merged.added > 0) {
    report(fmt::format("added {} to games.jsonl in {}", counted(merged.added, "game"), folder));
  }
  report(fmt::format("standings.csv and report.html are in {}", folder));
}

Status run(const Arguments& arguments) {
  const std::optional<Merged> merged =
      merge_with_progress({.folders = {arguments.operands().begin(), arguments.operands().end()},
                           .out = arguments.parsed("out", parse_folder),
                           .judging = judging_options(arguments)});
  if (!merged) {
    report("interrupted; nothing was written");
    return Status::interrupted;
  }
  if (!merged->finished) {
    report("interrupted; the work so far is saved, and the same command resumes");
    return Status::interrupted;
  }
  if (arguments.has("json")) {
    print_json(*merged);
  } else {
    print_event(*merged);
  }
  report_outcome(*merged);
  return Status::done;
}

}  // namespace

extern Command report_command() {
  return {
      .name = "report",
      .topic = Topic::tournaments,
      .summary = "merge a tournament's shards, rebuild its report, or judge its moves",
      .details =
          "Reads games.jsonl in each DIR, and in the shard-* folders in it, prints the standings, "
          "and writes standings.csv and report.html. It needs no config.\n\nThe games are merged "
          "into one games.jsonl, which 'connectk tournament' can resume. A game that is there "
          "twice counts once, missing games are named, and the folders of another event are "
          "refused.\n\nWith --referee the solver judges every move after the openings: each "
          "agent's accuracy, the wins that it threw away, and its results against the openings' "
          "true values. What is not proven in time is called unproven. The work is kept in "
          "referee.cache, so the same command resumes, a longer --time-limit adds to it, and later "
          "reports show it.",
      .operands = {"DIR...", 1, Operands::any_number},
      .options = {{"out", "DIR", "where to write (default: DIR, or results/NAME for several)"},
                  {"referee", "", "judge the moves against perfect play"},
                  time_limit_option,
                  threads_option,
                  memory_option,
                  book_option,
                  no_book_option,
                  json_option},
      .examples = {"report results/demo", "report laptop/demo server/demo --out results/both",
                   "report results/demo --referee"},
      .run = run,
  };
}

}  // namespace connectk::cli
