// What the commands `tournament` and `match` share: running an event, and telling of it.
#pragma once

#include <optional>
#include <stop_token>

#include <connectk/tournament.hpp>

#include "cli/command.hpp"

namespace connectk::cli {

inline constexpr Option concurrency_option{"concurrency", "N",
                                           "games at a time (default: one for each core)"};
inline constexpr Option keep_going_option{
    "keep-going", "", "leave out the agents that do not load, and play the rest"};
inline constexpr Option dry_run_option{"dry-run", "",
                                       "have each agent make a move, and write nothing"};

// From --out, which may leave the folder empty, and --concurrency.
TournamentOptions event_options(const Arguments& arguments, const std::stop_token& stop);

void warn_before_event(const TournamentPlan& plan, const TournamentOptions& options);

struct EventEnd {
  Status status = Status::done;
  std::optional<TournamentRun> run;  // If all games were played.
};

// As --dry-run and --json ask.
EventEnd play_event(const Tournament& tournament, const TournamentOptions& options,
                    const Arguments& arguments);

// An Error that follows Ctrl-C counts as the interruption.
Status until_interrupted(Status (*work)(const Arguments&, const std::stop_token&),
                         const Arguments& arguments);

}  // namespace connectk::cli
