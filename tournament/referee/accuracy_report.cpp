#include "tournament/referee/accuracy_report.hpp"

#include <fmt/core.h>

#include "analysis/game_analysis.hpp"
#include "tournament/run/log_reader.hpp"
#include "tournament/run/results_folder.hpp"
#include "tournament/stats/standings.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

// So the open moves cannot change a share by more than two points.
constexpr int proven_for_each_open = 49;

void count_move(MoveCounts& counts, bool passed, bool failed) {
  if (passed) ++counts.passed;
  if (failed) ++counts.failed;
  if (!passed && !failed) ++counts.open;
}

void add_move(AgentAccuracy& agent, const analysis::Verdict& move) {
  ++agent.moves;
  count_move(agent.good, move.kept_result(), move.changed_result());
  count_move(agent.perfect, move.kept_score(), move.lowered_score());
  if (move.before.upper >= Score(0)) {
    count_move(agent.good_at_stake, move.kept_result(), move.changed_result());
  }
  const bool good_is_known = move.kept_result() || move.changed_result();
  if (!good_is_known || !(move.kept_score() || move.lowered_score())) ++agent.unproven;
}

Tally& tally_for(AgentAccuracy& agent, std::optional<Outcome> opening) {
  if (!opening) return agent.from_unknown;
  if (*opening == Outcome::draw) return agent.from_drawn;
  return *opening == Outcome::win ? agent.from_won : agent.from_lost;
}

void add_game(AgentAccuracy& agent, const analysis::GameAnalysis& game, Player seat) {
  if (game.best(seat) == Outcome::win) ++agent.wins_held;
  if (game.threw_win(seat)) ++agent.wins_thrown_away;
  if (game.lost_draw(seat)) ++agent.draws_lost;
  Tally& tally = tally_for(agent, game.start(seat));
  const std::optional<Outcome> ending = game.ending(seat);
  if (ending == Outcome::win) ++tally.wins;
  if (ending == Outcome::draw) ++tally.draws;
  if (ending == Outcome::loss) ++tally.losses;
}

JsonObject tally_json(const Tally& tally) {
  JsonObject object;
  return add_tally(object, tally);
}

std::optional<std::vector<double>> range_json(const MoveCounts& counts) {
  const auto range = counts.range();
  return range ? std::optional(std::vector{range->first, range->second}) : std::nullopt;
}

JsonObject agent_json(const std::string& name, const AgentAccuracy& agent) {
  return JsonObject()
      .add("name", name)
      .add("moves", agent.moves)
      .add("good", agent.good.share())
      .add("perfect", agent.perfect.share())
      .add("good_at_stake", agent.good_at_stake.share())
      .add("good_range", range_json(agent.good))
      .add("perfect_range", range_json(agent.perfect))
      .add("good_at_stake_range", range_json(agent.good_at_stake))
      .add("good_moves", agent.good.passed)
      .add("mistakes", agent.good.failed)
      .add("perfect_moves", agent.perfect.passed)
      .add("imperfect_moves", agent.perfect.failed)
      .add("unproven_moves", agent.unproven)
      .add("wins_held", agent.wins_held)
      .add("wins_thrown_away", agent.wins_thrown_away)
      .add("draws_lost", agent.draws_lost)
      .add("openings", JsonObject()
                           .add("won", tally_json(agent.from_won))
                           .add("drawn", tally_json(agent.from_drawn))
                           .add("lost", tally_json(agent.from_lost))
                           .add("unknown", tally_json(agent.from_unknown))
                           .add("points_due", agent.points_due())
                           .add("points", agent.points_scored()));
}

}  // namespace

std::optional<double> MoveCounts::share() const {
  const std::int64_t proven = passed + failed;
  if (proven == 0 || proven < proven_for_each_open * open) return std::nullopt;
  return static_cast<double>(passed) / static_cast<double>(proven);
}

std::optional<std::pair<double, double>> MoveCounts::range() const {
  if (passed + failed <= open) return std::nullopt;
  const auto all = static_cast<double>(passed + failed + open);
  return std::pair(static_cast<double>(passed) / all, static_cast<double>(passed + open) / all);
}

double AgentAccuracy::points_due() const {
  return Tally{from_won.games(), from_drawn.games()}.points();
}

double AgentAccuracy::points_scored() const {
  return from_won.points() + from_drawn.points() + from_lost.points();
}

std::vector<std::string> AccuracyReport::notes() const {
  std::vector<std::string> notes;
  if (unjudged_games > 0) {
    notes.push_back(fmt::format("Not judged yet: {} of {}; run the referee again to go on.",
                                with_commas(unjudged_games), counted(games, "game")));
  }
  if (const std::int64_t open = games - proven_games - unjudged_games; open > 0) {
    notes.push_back(
        fmt::format("The solver ran out of time in {} of {}. A share with many unproven moves is a "
                    "range, or unknown, and the wins and draws in hand may be more than were "
                    "counted. A longer time limit proves more.",
                    with_commas(open), counted(games, "game")));
  }
  return notes;
}

std::optional<GamesHeader> for_each_game(const std::filesystem::path& folder,
                                         const Results& results,
                                         const std::function<void(const GameRecord&)>& take,
                                         const std::stop_token& stop) {
  const auto take_game = [&](const GameRecord& record, std::int64_t /*line*/) {
    if (record.id > 0 && results[record.id - 1].played()) take(record);
  };
  File file(folder / games_file_name, File::Mode::read);
  const std::optional<LogEnd> end =
      read_log(file, {[](const GamesHeader&) {}, take_game}, choose_another_folder, stop);
  return end ? end->header : std::nullopt;
}

std::optional<AccuracyReport> accuracy_of(const std::filesystem::path& folder,
                                          const Results& results, const JudgementCache& cache,
                                          const std::stop_token& stop) {
  if (cache.empty()) return std::nullopt;
  AccuracyReport accuracy;
  // By number, since a ladder's games keep the names that their agents had then.
  std::map<int, AgentAccuracy> agents;
  const auto take = [&](const GameRecord& record) {
    const GameKey key(record, cache.shape());
    const analysis::Judgement judgement = cache.find(key);
    ++accuracy.games;
    if (judgement.complete()) ++accuracy.proven_games;
    if (!cache.serves(key, std::chrono::nanoseconds(1))) ++accuracy.unjudged_games;

    const GameSummary summary = results[record.id - 1];
    const std::array seats{&agents[summary.first], &agents[summary.second]};
    int ply = record.opening_plies;
    for (const analysis::Verdict& move : judgement.moves) {
      add_move(*seats[index_of(player_at(ply++))], move);
    }
    const analysis::GameAnalysis game(judgement, record.opening_plies, record.result);
    for (const Player seat : {Player::first, Player::second}) {
      add_game(*seats[index_of(seat)], game, seat);
      seats[index_of(seat)]->worst.add(record, judgement, cache.shape(), seat);
    }
  };
  const std::optional<GamesHeader> header = for_each_game(folder, results, take, stop);
  if (!header || accuracy.unjudged_games == accuracy.games) return std::nullopt;
  for (int number = 0; const PlayerRecord& player : header->players) {
    accuracy.agents[player.name] = std::move(agents[number++]);
  }
  return accuracy;
}

JsonObject to_json(const AccuracyReport& accuracy, const Standings& standings) {
  std::vector<JsonObject> agents;
  agents.reserve(standings.agents.size());
  for (const Standing& agent : standings.agents) {
    agents.push_back(agent_json(agent.name, accuracy.agents.at(agent.name)));
  }
  return JsonObject()
      .add("proven_games", accuracy.proven_games)
      .add("unjudged_games", accuracy.unjudged_games)
      .add("agents", agents)
      .add("notes", accuracy.notes());
}

}  // namespace connectk
