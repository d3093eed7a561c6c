// connectk tournament: plays the event that a config describes.
#include <connectk/tournament.hpp>

#include <filesystem>

#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/event.hpp"
#include "cli/options/arguments.hpp"
#include "cli/output/console.hpp"

namespace connectk::cli {
namespace {

namespace fs = std::filesystem;

constexpr int max_shards = 1'000'000;

Shard parse_shard(std::string_view text) {
  const auto [number, count] = parse_part(text, max_shards);
  return {number, count};
}

fs::path default_folder(const TournamentPlan& plan, Shard shard) {
  fs::path folder = "results" / fs::path(plan.name);
  if (shard.count == 1) return folder;
  return folder / fmt::format("shard-{}-of-{}", shard.number, shard.count);
}

Tournament prepare(const fs::path& config, bool keep_going, const std::stop_token& stop) {
  ProgressLine line;
  const auto show = [&](std::int64_t found, std::int64_t wanted) {
    line.show_bar(found, wanted, "openings proven");
  };
  return Tournament(config, {}, {stop, show, keep_going});
}

Status play_config(const Arguments& arguments, const std::stop_token& stop) {
  TournamentOptions options = event_options(arguments, stop);
  options.shard = arguments.parsed("shard", parse_shard).value_or(Shard());
  const Tournament tournament =
      prepare(arguments.operands().front(), arguments.has("keep-going"), stop);
  if (options.folder.empty()) options.folder = default_folder(tournament.plan(), options.shard);
  warn_before_event(tournament.plan(), options);
  return play_event(tournament, options, arguments).status;
}

Status run(const Arguments& arguments) { return until_interrupted(play_config, arguments); }

}  // namespace

extern Command tournament_command() {
  return {
      .name = "tournament",
      .topic = Topic::tournaments,
      .summary = "play a tournament between agents and rate them",
      .details =
          "Plays the event that the YAML file CONFIG describes, then prints each agent's Elo with "
          "its 95% interval, and a cross table. Every game is saved in games.jsonl as it ends, so "
          "the same command resumes an interrupted event, and earlier results are never "
          "overwritten.\n\nThe examples' folder configs/ is in the source, or once it is installed "
          "in share/connectk/ beside the program's bin/. There, connect4.yaml explains the keys. "
          "'connectk agents' lists the types of agent.",
      .operands = {"CONFIG", 1, 1},
      .options = {{"out", "DIR", "the folder for the results (default results/NAME)"},
                  concurrency_option,
                  {"shard", "I/N", "play only part I of N, for 'connectk report' to merge"},
                  keep_going_option,
                  dry_run_option,
                  json_option},
      .examples = {"tournament configs/demo.yaml",
                   "tournament configs/connect4.yaml --out results/second-try --json",
                   "tournament configs/gauntlet.yaml --shard 2/8"},
      .run = run,
  };
}

}  // namespace connectk::cli
