#include <connectk/tournament.hpp>

#include <system_error>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "tournament/config/config.hpp"
#include "tournament/config/event_header.hpp"
#include "tournament/config/yaml_tree.hpp"
#include "tournament/formats/ladder.hpp"
#include "tournament/report/csv.hpp"
#include "tournament/report/page.hpp"
#include "tournament/run/game_log.hpp"
#include "tournament/run/lineup.hpp"
#include "tournament/run/runner.hpp"
#include "tournament/stats/event_summary.hpp"
#include "util/file.hpp"
#include "util/text.hpp"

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
  if (rules.format == &ladder_format) {
    throw Error("a ladder cannot be sharded, because its games depend on its folder; run it whole");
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

// Fills in the plan, which counts no game that a ladder has cancelled.
TournamentRun begin_run(const Config& config, const Results& results) {
  TournamentRun run{.earlier_games = results.played(), .plan = plan_of(config)};
  run.plan.games -= cancelled_games(config.rules, *make_schedule(config.rules), results);
  run.standings.left_out = config.left_out;
  return run;
}

void warn_of_left_out(const Config& config, const TournamentOptions& options) {
  if (!options.warn) return;
  for (const auto& [name, error] : config.left_out) {
    options.warn(fmt::format("agent {} is left out: {}", quoted(name), error));
  }
}

// A game that was given up may have changed a bot's files too.
void save_files(const Config& config, GameLog& log, const TournamentOptions& options) {
  for (int agent = 0; agent < config.rules.agents(); ++agent) {
    const Entrant& entrant = config.entrants[agent];
    if (!entrant.files) continue;
    log.update_files(agent, *entrant.files);
    if (!options.warn || !entrant.files->incomplete()) continue;
    options.warn(
        fmt::format("not all files that agent {} loads could be noted, so choose another "
                    "folder after an edit to any but its main file",
                    quoted(entrant.name)));
  }
  log.save_files();
}

}  // namespace

struct Tournament::Parts {
  Parts(std::string_view text, const std::filesystem::path& path, AgentRegistry types,
        const Preparation& preparation)
      : registry(std::move(types)), config(parse_config(text, path, registry, preparation)) {}

  AgentRegistry registry;
  Config config;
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
  return preview(options).earlier_games;
}

TournamentRun Tournament::preview(const TournamentOptions& options) const {
  check_shard(options.shard, parts_->config.rules);
  const Config config = settle_lineup(parts_->config, parts_->registry, options, /*move=*/true);
  const GamesHeader header = header_of(config);
  const Results results = GameLog::peek(options.folder, header, games_of(header));
  warn_of_left_out(config, options);
  TournamentRun run = begin_run(config, results);
  run.earlier_games = played_in(options.shard, results);
  return run;
}

TournamentRun Tournament::run(const TournamentOptions& options) const {
  check_shard(options.shard, parts_->config.rules);
  // An agent that cannot be loaded stops the event before it has claimed a folder.
  const Config config = settle_lineup(parts_->config, parts_->registry, options, /*move=*/false);
  const GamesHeader header = header_of(config);
  GameLog log(options.folder, header, games_of(header), options.stop);
  warn_of_left_out(config, options);
  TournamentRun run = begin_run(config, log.results());
  run.finished =
      play_schedule(*make_schedule(config.rules), log, config, parts_->registry, options);
  save_files(config, log, options);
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
