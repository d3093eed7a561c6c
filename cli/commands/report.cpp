#include <filesystem>
#include <optional>
#include <string>

#include <fmt/core.h>

#include "cli/arguments.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/interrupt.hpp"
#include "cli/standings.hpp"
#include "core/text.hpp"
#include "tournament/report/merge.hpp"

namespace connectk::cli {
namespace {

std::optional<Merged> merge_with_progress(MergeOptions options) {
  const Interrupt interrupt;
  ProgressLine line;
  options.stop = interrupt.token();
  options.progress = [&](std::int64_t games) { line.show(counted(games, "game") + " read"); };
  return merge_results(options);
}

void print_event(const Merged& merged) {
  auto event = merged.header.event;
  print_line(fmt::format("{}: {} of {} on {}", styled(printable(event["name"]), Style::bold),
                         printable(event["format"]),
                         counted(std::ssize(merged.header.players), "agent"),
                         describe(merged.header.shape)));
  print_line();
  print_standings(merged.assessment.standings);
}

void report_outcome(const Merged& merged) {
  const std::string folder = printable(merged.folder.string());
  if (merged.repeats > 0) {
    report(fmt::format("left out {}: each game counts once", counted(merged.repeats, "repeat")));
  }
  if (const std::int64_t missing = merged.assessment.missing_games; missing > 0) {
    report(fmt::format(
        "warning: {} missing: {}; add the shards that have them, or play them with 'connectk "
        "tournament CONFIG --out {}'",
        counted(missing, "game"), format_ranges(merged.assessment.missing), folder));
  }
  if (merged.added > 0) {
    report(fmt::format("added {} to games.jsonl in {}", counted(merged.added, "game"), folder));
  }
  report(fmt::format("standings.csv and report.html are in {}", folder));
}

Status run_report(const Arguments& arguments) {
  const std::optional<Merged> merged =
      merge_with_progress({{arguments.operands().begin(), arguments.operands().end()},
                           arguments.parsed("out", parse_folder)});
  if (!merged) {
    report("interrupted; nothing was written");
    return Status::interrupted;
  }
  if (arguments.has("json")) {
    print_standings_as_json(merged->assessment.standings);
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
      .summary = "merge a tournament's shards, and rebuild its standings and report",
      .details =
          "Reads games.jsonl in each DIR, and in the shard-* folders in it, prints the standings, "
          "and writes standings.csv and report.html. It needs no config.\n\nThe games are merged "
          "into one games.jsonl, which 'connectk tournament' can resume. A game that is there "
          "twice counts once, missing games are named, and the folders of another event are "
          "refused.",
      .operands = {"DIR...", 1, Operands::any_number},
      .options = {{"out", "DIR", "where to write (default: DIR, or results/NAME for several)"},
                  json_option},
      .examples = {"report results/demo", "report laptop/demo server/demo --out results/both"},
      .run = run_report,
  };
}

}  // namespace connectk::cli
