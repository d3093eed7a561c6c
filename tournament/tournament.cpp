#include <connectk/tournament.hpp>

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "core/text.hpp"
#include "tournament/config.hpp"
#include "tournament/event_header.hpp"
#include "tournament/game_log.hpp"
#include "tournament/referee.hpp"
#include "tournament/runner.hpp"
#include "tournament/standings.hpp"

namespace connectk {
namespace {

TournamentPlan plan_of(const Config& config) {
  TournamentPlan plan{.name = config.name,
                      .format = std::string(config.format.name),
                      .shape = config.shape,
                      .agents = static_cast<int>(config.entrants.size()),
                      .games = config.make_schedule()->games(),
                      .openings = config.openings.size()};
  if (plan.openings < config.games / 2) {
    plan.warnings.push_back(
        fmt::format("{} a pairing need {}, but with {} plies they run out after {} and repeat; "
                    "raise 'plies' under 'openings' for more",
                    counted(config.games, "game"), counted(config.games / 2, "opening"),
                    config.opening_plies, with_commas(plan.openings)));
  }
  return plan;
}

void try_one_move(const Entrant& entrant, const Config& config, const AgentRegistry& registry) {
  const std::unique_ptr<Agent> agent = make_agent(entrant, config.shape, registry);
  Game game(config.shape);
  for (const Column column : config.openings[0]) game.play(column);
  try {
    agent->start_game(config.seed);
    game.play(agent->choose(game, {entrant.move_time}).column);
  } catch (const std::exception& error) {
    throw Error(fmt::format("agent {} could not make a move: {}", quoted(entrant.name),
                            printable(error.what())),
                Error::Kind::failure);
  }
}

}  // namespace

struct Tournament::Parts {
  Parts(const std::filesystem::path& file, AgentRegistry types)
      : registry(std::move(types)), config(read_config(file, registry)) {}

  AgentRegistry registry;
  Config config;
  GamesHeader header = header_of(config);
  TournamentPlan plan = plan_of(config);
};

Tournament::Tournament(const std::filesystem::path& config, AgentRegistry registry)
    : parts_(std::make_shared<Parts>(config, std::move(registry))) {}

const TournamentPlan& Tournament::plan() const { return parts_->plan; }

std::int64_t Tournament::dry_run(const std::filesystem::path& folder) const {
  const auto& [registry, config, header, plan] = *parts_;
  const std::int64_t played = GameLog::peek(folder, header, plan.games).played();
  for (const Entrant& entrant : config.entrants) try_one_move(entrant, config, registry);
  return played;
}

TournamentRun Tournament::run(const TournamentOptions& options) const {
  const auto& [registry, config, header, plan] = *parts_;
  // An agent that cannot be made stops the event before it has claimed a folder.
  for (const Entrant& entrant : config.entrants) make_agent(entrant, config.shape, registry);

  GameLog log(options.folder, header, plan.games);
  TournamentRun run{.earlier_games = log.results().played()};
  run.finished = play_schedule(*config.make_schedule(), log, config, registry, options);
  run.standings = compute_standings(header.players, log.results());
  replace_file(options.folder / standings_file_name, format_csv(run.standings));
  return run;
}

}  // namespace connectk
