// connectk match: a tournament that needs no config, and ends with a plain verdict.
#include <algorithm>
#include <filesystem>
#include <system_error>

#include <fmt/core.h>

#include <connectk/tournament.hpp>

#include "cli/command.hpp"
#include "cli/event.hpp"
#include "cli/options/arguments.hpp"
#include "cli/output/console.hpp"
#include "tournament/config/entrants.hpp"
#include "tournament/stats/verdict.hpp"
#include "util/json_writer.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

namespace fs = std::filesystem;

std::string config_of(const Arguments& arguments) {
  std::vector<std::string> agents = arguments.operands();
  std::erase_if(agents, is_litter);
  if (agents.size() < 2) {
    throw Error("a match needs two agents or more; for all the bots in a folder, write FOLDER/*");
  }
  const Shape shape = arguments.shape();
  JsonObject config;
  config.add("agents", agents)
      .add("board", fmt::format("{}x{}", shape.width(), shape.height()))
      .add("k", shape.k());
  for (const std::string_view key : {"games", "seed", "rules", "anchor"}) {
    if (arguments.has(key)) config.add(key, arguments.text(key));
  }
  if (arguments.parsed("move-time", parse_duration)) {
    config.add("limits", JsonObject().add("move_time", arguments.text("move-time")));
  }
  if (arguments.has("sprt")) config.add("sprt", JsonObject());
  if (arguments.has("plies")) {
    config.add("openings", JsonObject().add("plies", arguments.text("plies")));
  } else if (arguments.has("sprt") && !arguments.has("rules")) {
    // A test may need thousands of different openings.
    config.add("openings", JsonObject().add("plies", std::min(8, shape.cells() / 4)));
  }
  return config.text();
}

fs::path numbered_folder(const std::string& name, int number) {
  return "results" / fs::path(number == 1 ? name : fmt::format("{}-{}", name, number));
}

// The match goes on in one of its latest folders, if one has the same bots and settings.
EventEnd play_in_own_folder(const Tournament& match, TournamentOptions options,
                            const Arguments& arguments) {
  constexpr int folders_tried = 5;
  const std::string& name = match.plan().name;
  int latest = 1;
  for (std::error_code ignored; fs::exists(numbered_folder(name, latest + 1), ignored);) ++latest;
  std::string cause;
  for (int number = latest; number > std::max(latest - folders_tried, 0); --number) {
    options.folder = numbered_folder(name, number);
    try {
      return play_event(match, options, arguments);
    } catch (const Error& error) {
      if (std::ranges::count(error.remedies(), Remedy::Setting::folder, &Remedy::setting) == 0)
        throw;
      if (cause.empty()) cause = split(error.what(), ';').front();
    }
  }
  report(cause + "; so this match gets a new folder");
  options.folder = numbered_folder(name, latest + 1);
  return play_event(match, options, arguments);
}

std::string advice_for(const Verdict& verdict) {
  if (verdict.needs_openings)
    return " More games would only repeat these; run it again with more random opening moves, such "
           "as --plies 8.";
  if (!verdict.games_to_tell) return "";
  return fmt::format(
      " To find out, run the same command with --games {}; the games so far are kept.",
      *verdict.games_to_tell);
}

Status play_match(const Arguments& arguments, const std::stop_token& stop) {
  const TournamentOptions options = event_options(arguments, stop);
  const Tournament match = Tournament::from_text(
      config_of(arguments), "", {}, {.stop = stop, .keep_going = arguments.has("keep-going")});
  warn_before_event(match.plan(), options);
  const EventEnd end = options.folder.empty() ? play_in_own_folder(match, options, arguments)
                                              : play_event(match, options, arguments);
  if (end.run && !arguments.has("json")) {
    const Verdict verdict = verdict_on(end.run->standings);
    print_line();
    print_line(wrapped(verdict.text + advice_for(verdict)));
  }
  return end.status;
}

Status run(const Arguments& arguments) { return until_interrupted(play_match, arguments); }

}  // namespace

extern Command match_command() {
  return {
      .name = "match",
      .topic = Topic::tournaments,
      .summary = "find out which of some bots is the stronger, with no config",
      .details =
          "Plays each AGENT against each other, and ends by saying which is stronger, by how much "
          "and how sure that is. An AGENT is a Kaggle submission (a .py file, or a folder or "
          ".tar.gz with a main.py), a program that speaks UGI, a level such as level:strong, or "
          "TYPE:key=value,... as 'connectk agents' lists them.\n\nThe files are those of 'connectk "
          "tournament'. The same command resumes a match, and with more --games extends it. Once a "
          "bot is edited, its match gets a new folder, so old and new games never mix.",
      .operands = {"AGENT AGENT...", 1, Operands::any_number},
      .options = {{"games", "N", "for each pair of agents, an even number (default 100)"},
                  {"move-time", "T", "the time for each move, such as 100ms"},
                  {"sprt", "", "play two agents until it is clear whether the first is stronger"},
                  {"rules", "kaggle", "the start, clock and legal answers of Kaggle's ConnectX"},
                  {"plies", "N", "random moves that open each game (default 4, or 8 for --sprt)"},
                  {"anchor", "NAME", "the agent that is rated 0"},
                  keep_going_option,
                  dry_run_option,
                  {"out", "DIR", "the folder for the results (default: one under results/)"},
                  {"seed", "N", "picks the openings and the agents' random choices (default 1)"},
                  concurrency_option,
                  board_option,
                  k_option,
                  json_option},
      .examples = {"match alphabeta:depth=6 alphabeta:depth=4",
                   "match configs/bots/lookahead.py level:learner --games 20",
                   "match random greedy level:casual --json"},
      .run = run,
  };
}

}  // namespace connectk::cli
