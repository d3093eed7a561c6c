#include <connectk/tournament.hpp>

#include <filesystem>
#include <utility>

#include <fmt/core.h>

#include "cli/arguments.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/interrupt.hpp"
#include "cli/standings.hpp"
#include "core/json_writer.hpp"
#include "core/machine.hpp"
#include "core/text.hpp"

namespace connectk::cli {
namespace {

namespace fs = std::filesystem;

constexpr int max_concurrency = 1024;

fs::path parse_folder(std::string_view text) {
  if (text.empty()) throw Error("expected the name of a folder");
  return text;
}

void print_plan(const TournamentPlan& plan) {
  print_line(fmt::format("{}: {} of {} on {}", styled(plan.name, Style::bold), plan.format,
                         counted(plan.agents, "agent"), describe(plan.shape)));
  print_line(fmt::format("{} from {}, each played from both sides", counted(plan.games, "game"),
                         counted(plan.openings, "opening")));
}

Status dry_run(const Tournament& tournament, const fs::path& folder, bool json) {
  const TournamentPlan& plan = tournament.plan();
  const std::int64_t played = tournament.dry_run(folder);
  if (json) {
    print_line(JsonObject()
                   .add("name", plan.name)
                   .add("format", plan.format)
                   .add("width", plan.shape.width())
                   .add("height", plan.shape.height())
                   .add("k", plan.shape.k())
                   .add("agents", plan.agents)
                   .add("games", plan.games)
                   .add("openings", plan.openings)
                   .add("played", played)
                   .add("folder", folder.string())
                   .text());
  } else {
    print_plan(plan);
    print_line(fmt::format("Every agent made a move. A run would add {} to {}.",
                           counted(plan.games - played, "game"), printable(folder.string())));
  }
  return Status::done;
}

TournamentRun run_with_progress(const Tournament& tournament, TournamentOptions options) {
  const Interrupt interrupt;
  ProgressLine line;
  bool starting = true;
  options.stop = interrupt.token();
  options.progress = [&](std::int64_t played, std::int64_t games) {
    if (std::exchange(starting, false) && played > 0 && played < games) {
      report(fmt::format("resuming after {} of {}", with_commas(played), counted(games, "game")));
    }
    line.show_bar(played, games, "games");
  };
  return tournament.run(options);
}

Status run_tournament(const Arguments& arguments) {
  const std::optional<int> concurrency = arguments.integer("concurrency", 1, max_concurrency);
  const Tournament tournament(arguments.operands().front());
  const TournamentPlan& plan = tournament.plan();
  const fs::path folder =
      arguments.parsed("out", parse_folder).value_or("results" / fs::path(plan.name));
  const std::string folder_name = printable(folder.string());
  for (const std::string& warning : plan.warnings) report("warning: " + warning);
  if (concurrency > available_cores()) {
    report(fmt::format("warning: more games at a time than the {} here weakens agents on a clock",
                       counted(available_cores(), "core")));
  }
  if (arguments.has("dry-run")) return dry_run(tournament, folder, arguments.has("json"));

  const TournamentRun run = run_with_progress(tournament, {folder, concurrency});
  if (!run.finished) {
    report(fmt::format("interrupted with {} of {} saved in {}; the same command resumes",
                       with_commas(run.standings.games), counted(plan.games, "game"), folder_name));
    return Status::interrupted;
  }
  if (arguments.has("json")) {
    print_standings_as_json(run.standings);
  } else {
    print_plan(plan);
    print_line();
    print_standings(run.standings);
  }
  report(run.earlier_games < run.standings.games
             ? fmt::format("games.jsonl and standings.csv are in {}", folder_name)
             : fmt::format("this event was already finished; to start afresh, choose another "
                           "folder with --out, or remove {}",
                           folder_name));
  return Status::done;
}

}  // namespace

Command tournament_command() {
  return {
      .name = "tournament",
      .summary = "play a tournament between agents and rate them",
      .details =
          "Plays the event that the YAML file CONFIG describes, then prints each agent's Elo with "
          "its 95% interval, and a cross table. Every game is saved in games.jsonl as it ends, so "
          "the same command resumes an interrupted event, and earlier results are never "
          "overwritten.\n\nconfigs/connect4.yaml explains every key, and 'connectk agents' lists "
          "the types of agent.",
      .operands = {"CONFIG", 1, 1},
      .options = {{"out", "DIR", "the folder for the results (default results/NAME)"},
                  {"concurrency", "N", "games at a time (default: one for each core)"},
                  {"dry-run", "", "check the config and the agents, and write nothing"},
                  json_option},
      .examples = {"tournament configs/demo.yaml",
                   "tournament configs/connect4.yaml --out results/second-try --json"},
      .run = run_tournament,
  };
}

}  // namespace connectk::cli
