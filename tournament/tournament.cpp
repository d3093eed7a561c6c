#include <connectk/tournament.hpp>

#include <algorithm>
#include <map>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "core/file.hpp"
#include "core/quantities.hpp"
#include "core/text.hpp"
#include "tournament/assessment.hpp"
#include "tournament/config.hpp"
#include "tournament/event_header.hpp"
#include "tournament/game_log.hpp"
#include "tournament/referee.hpp"
#include "tournament/report/page.hpp"
#include "tournament/runner.hpp"
#include "tournament/standings.hpp"

namespace connectk {
namespace {

std::string describe(const TimeLimits& limits) {
  std::string text;
  if (limits.move_time) text = format_duration(*limits.move_time) + " a move";
  if (limits.move_time && limits.clock) text += " and ";
  if (limits.clock) {
    text += format_duration(limits.clock->left) + " a game";
    const std::chrono::nanoseconds increment = limits.clock->increment;
    if (increment.count() > 0) text += " plus " + format_duration(increment) + " a move";
  }
  return text;
}

// Only a bot outside the program can lose on time, so only it has a margin.
std::string describe_limits(const Config& config) {
  std::map<std::string, std::vector<std::string>> names;
  for (const Entrant& entrant : config.entrants) {
    std::string text = describe(entrant.limits);
    if (text.empty()) continue;
    if (entrant.traits.holds_process) {
      const std::chrono::nanoseconds margin = entrant.limits.margin;
      text +=
          margin.count() > 0 ? " with a margin of " + format_duration(margin) : " with no margin";
    }
    names[text].push_back(entrant.name);
  }
  std::string all;
  for (const auto& [text, group] : names) {
    const std::string who = group.size() == 1 ? group[0] : counted(std::ssize(group), "agent");
    all += fmt::format("{}{} for {}", all.empty() ? "" : "; ", text, who);
  }
  return all;
}

std::vector<std::string> opening_warnings(const Config& config, int wanted) {
  const Openings& openings = config.openings;
  std::vector<std::string> warnings = openings.notes();
  if (openings.repeats() > 0) {
    warnings.push_back(fmt::format(
        "left out {} of the file, as the same position or the mirror image of an earlier one",
        counted(openings.repeats(), "opening")));
  }
  // The empty board was asked for, and chance makes the games differ.
  const bool varied =
      config.opening_plies == 0 && std::ranges::all_of(config.rules.players, &PlayerRecord::random);
  if (openings.size() < wanted && !varied) {
    warnings.push_back(
        fmt::format("the event can use {}, but they run out after {} and repeat; {} for more",
                    counted(wanted, "opening"), with_commas(openings.size()),
                    config.opening_plies ? "raise 'plies' under 'openings'" : "extend the file"));
  }
  return warnings;
}

TournamentPlan plan_of(const Config& config) {
  const Rules& rules = config.rules;
  const std::unique_ptr<Schedule> schedule = make_schedule(rules);
  return {.name = config.name,
          .format = rules.sprt ? "SPRT match" : std::string(rules.format->name),
          .shape = config.shape,
          .agents = rules.agents(),
          .games = schedule->games(),
          .may_end_early = schedule->may_end_early(),
          .openings = config.openings.size(),
          .limits = describe_limits(config),
          .most_concurrency = most_concurrency(config),
          .warnings = opening_warnings(config, schedule->openings())};
}

void check_shard(Shard shard, const Rules& rules) {
  if (shard.number < 1 || shard.number > shard.count) {
    throw Error(fmt::format("there is no shard {} of {}", shard.number, shard.count));
  }
  if (shard.count == 1) return;
  if (rules.sprt) {
    throw Error("an SPRT cannot be sharded, because its end depends on all results; run it whole");
  }
  if (rules.format->pairs_by_results) {
    throw Error(fmt::format(
        "a {} event cannot be sharded, because its pairings depend on results; run it whole",
        rules.format->name));
  }
}

std::vector<std::filesystem::path> find_logs(const Config& config,
                                             const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> logs;
  for (int agent = 0; agent < config.rules.agents(); ++agent) {
    std::filesystem::path file = folder / forfeit_log_name(agent, config.entrants[agent].name);
    if (std::error_code ignored; exists(file, ignored)) logs.push_back(std::move(file));
  }
  return logs;
}

}  // namespace

struct Tournament::Parts {
  Parts(const std::filesystem::path& file, AgentRegistry types, const Preparation& preparation)
      : registry(std::move(types)), config(read_config(file, registry, preparation)) {}

  AgentRegistry registry;
  Config config;
  GamesHeader header = header_of(config);
  TournamentPlan plan = plan_of(config);
};

Tournament::Tournament(const std::filesystem::path& config, AgentRegistry registry,
                       const Preparation& preparation)
    : parts_(std::make_shared<Parts>(config, std::move(registry), preparation)) {}

const TournamentPlan& Tournament::plan() const { return parts_->plan; }

std::int64_t Tournament::dry_run(const TournamentOptions& options) const {
  const auto& [registry, config, header, plan] = *parts_;
  check_shard(options.shard, config.rules);
  const Results results = GameLog::peek(options.folder, header, plan.games);
  for (const Entrant& entrant : config.entrants) {
    try_agent(entrant, config, registry, /*move=*/true, options.stop);
  }
  return played_in(options.shard, results);
}

TournamentRun Tournament::run(const TournamentOptions& options) const {
  const auto& [registry, config, header, plan] = *parts_;
  check_shard(options.shard, config.rules);
  // An agent that cannot be loaded stops the event before it has claimed a folder.
  for (const Entrant& entrant : config.entrants) {
    try_agent(entrant, config, registry, /*move=*/false, options.stop);
  }

  GameLog log(options.folder, header, plan.games, options.stop);
  TournamentRun run{.earlier_games = log.results().played()};
  run.finished = play_schedule(*make_schedule(config.rules), log, config, registry, options);
  const Assessment assessment = assess(header, log.results());
  run.standings = assessment.standings;
  run.logs = find_logs(config, options.folder);
  replace_file(options.folder / standings_file_name, format_csv(run.standings));
  const JudgementCache judgements(options.folder, header.shape);
  write_report(options.folder, {header, log.results(), log.digest(), assessment, judgements,
                                scrutinize(options.folder, log.results(), judgements)});
  return run;
}

}  // namespace connectk
