#include <connectk/tournament.hpp>

#include <system_error>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "tournament/config/config.hpp"
#include "tournament/config/event_header.hpp"
#include "tournament/config/yaml_tree.hpp"
#include "tournament/report/csv.hpp"
#include "tournament/report/page.hpp"
#include "tournament/run/arbiter.hpp"
#include "tournament/run/game_log.hpp"
#include "tournament/run/runner.hpp"
#include "tournament/stats/event_summary.hpp"
#include "util/file.hpp"

namespace connectk {
namespace {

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
  Parts(std::string_view text, const std::filesystem::path& path, AgentRegistry types,
        const Preparation& preparation)
      : registry(std::move(types)), config(parse_config(text, path, registry, preparation)) {}

  AgentRegistry registry;
  Config config;
  GamesHeader header = header_of(config);
  TournamentPlan plan = plan_of(config);
};

Tournament::Tournament(const std::filesystem::path& config, AgentRegistry registry,
                       const Preparation& preparation)
    : Tournament(
          from_text(read_file(config, max_yaml_bytes), config, std::move(registry), preparation)) {}

Tournament Tournament::from_text(std::string_view config, const std::filesystem::path& path,
                                 AgentRegistry registry, const Preparation& preparation) {
  return Tournament(std::make_shared<Parts>(config, path, std::move(registry), preparation));
}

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
  const EventSummary summary = summarize(header, log.results());
  run.standings = summary.standings;
  run.logs = find_logs(config, options.folder);
  replace_file(options.folder / standings_file_name, format_csv(run.standings));
  const JudgementCache judgements(options.folder, header.shape);
  write_report(options.folder, {header, log.results(), log.digest(), summary, judgements,
                                accuracy_of(options.folder, log.results(), judgements)});
  return run;
}

}  // namespace connectk
