#include "tournament/referee/accuracy_report.hpp"

#include <fmt/core.h>

#include "util/text.hpp"
#include "analysis/game_analysis.hpp"
#include "tournament/run/log_reader.hpp"
#include "tournament/run/results_folder.hpp"
#include "tournament/stats/standings.hpp"

namespace connectk {
namespace {

// So the open moves cannot change a share by more than two points.
constexpr int proven_for_each_open = 49;

void mark(Marks& marks, bool passed, bool failed) {
  if (passed) ++marks.passed;
  if (failed) ++marks.failed;
  if (!passed && !failed) ++marks.open;
}

void add_move(Conduct& conduct, const solver::Verdict& move) {
  ++conduct.moves;
  mark(conduct.good, move.kept_result(), move.changed_result());
  mark(conduct.perfect, move.kept_score(), move.lowered_score());
  if (move.before.upper >= Score(0)) {
    mark(conduct.good_at_stake, move.kept_result(), move.changed_result());
  }
  const bool good_is_known = move.kept_result() || move.changed_result();
  if (!good_is_known || !(move.kept_score() || move.lowered_score())) ++conduct.unproven;
}

Tally& tally_for(Conduct& conduct, std::optional<Outcome> opening) {
  if (!opening) return conduct.from_unknown;
  if (*opening == Outcome::draw) return conduct.from_drawn;
  return *opening == Outcome::win ? conduct.from_won : conduct.from_lost;
}

void add_game(Conduct& conduct, const Story& story, Player seat) {
  if (story.best[index_of(seat)] == Outcome::win) ++conduct.wins_held;
  if (story.threw_win(seat)) ++conduct.wins_thrown_away;
  if (story.lost_draw(seat)) ++conduct.draws_lost;
  Tally& tally = tally_for(conduct, seen_by(seat, Player::first, story.values.front()).outcome());
  const Outcome ending = story.ending[index_of(seat)];
  if (ending == Outcome::win) ++tally.wins;
  if (ending == Outcome::draw) ++tally.draws;
  if (ending == Outcome::loss) ++tally.losses;
}

JsonObject tally_json(const Tally& tally) {
  JsonObject object;
  return add_tally(object, tally);
}

std::optional<std::vector<double>> range_json(const Marks& marks) {
  const auto range = marks.range();
  return range ? std::optional(std::vector{range->first, range->second}) : std::nullopt;
}

JsonObject conduct_json(const std::string& name, const Conduct& conduct) {
  return JsonObject()
      .add("name", name)
      .add("moves", conduct.moves)
      .add("good", conduct.good.share())
      .add("perfect", conduct.perfect.share())
      .add("good_at_stake", conduct.good_at_stake.share())
      .add("good_range", range_json(conduct.good))
      .add("perfect_range", range_json(conduct.perfect))
      .add("good_at_stake_range", range_json(conduct.good_at_stake))
      .add("good_moves", conduct.good.passed)
      .add("mistakes", conduct.good.failed)
      .add("perfect_moves", conduct.perfect.passed)
      .add("imperfect_moves", conduct.perfect.failed)
      .add("unproven_moves", conduct.unproven)
      .add("wins_held", conduct.wins_held)
      .add("wins_thrown_away", conduct.wins_thrown_away)
      .add("draws_lost", conduct.draws_lost)
      .add("openings", JsonObject()
                           .add("won", tally_json(conduct.from_won))
                           .add("drawn", tally_json(conduct.from_drawn))
                           .add("lost", tally_json(conduct.from_lost))
                           .add("unknown", tally_json(conduct.from_unknown))
                           .add("points_due", conduct.points_due())
                           .add("points", conduct.points_scored()));
}

}  // namespace

std::optional<double> Marks::share() const {
  const std::int64_t proven = passed + failed;
  if (proven == 0 || proven < proven_for_each_open * open) return std::nullopt;
  return static_cast<double>(passed) / static_cast<double>(proven);
}

std::optional<std::pair<double, double>> Marks::range() const {
  if (passed + failed <= open) return std::nullopt;
  const auto all = static_cast<double>(passed + failed + open);
  return std::pair(static_cast<double>(passed) / all, static_cast<double>(passed + open) / all);
}

double Conduct::points_due() const { return Tally{from_won.games(), from_drawn.games()}.points(); }

double Conduct::points_scored() const {
  return from_won.points() + from_drawn.points() + from_lost.points();
}

std::vector<std::string> Scrutiny::notes() const {
  std::vector<std::string> notes;
  if (unjudged_games > 0) {
    notes.push_back(fmt::format("Not judged yet: {} of {}; 'connectk report --referee' goes on.",
                                with_commas(unjudged_games), counted(games, "game")));
  }
  if (const std::int64_t open = games - proven_games - unjudged_games; open > 0) {
    notes.push_back(
        fmt::format("The solver ran out of time in {} of {}. A share with many unproven moves is a "
                    "range, or unknown, and the wins and draws in hand may be more than were "
                    "counted. A longer --time-limit proves more.",
                    with_commas(open), counted(games, "game")));
  }
  return notes;
}

bool for_each_game(const std::filesystem::path& folder, const Results& results,
                   const std::function<void(const GameRecord&)>& take,
                   const std::stop_token& stop) {
  const auto take_game = [&](const GameRecord& record, std::int64_t /*line*/) {
    if (record.id > 0 && results[record.id - 1].played()) take(record);
  };
  File file(folder / games_file_name, File::Mode::read);
  return read_log(file, {[](const GamesHeader&) {}, take_game}, choose_another_folder, stop)
      .has_value();
}

std::optional<Scrutiny> scrutinize(const std::filesystem::path& folder, const Results& results,
                                   const JudgementCache& cache, const std::stop_token& stop) {
  if (cache.empty()) return std::nullopt;
  Scrutiny scrutiny;
  const auto take = [&](const GameRecord& record) {
    const GameKey key(record, cache.shape());
    const solver::Judgement judgement = cache.find(key);
    ++scrutiny.games;
    if (judgement.complete()) ++scrutiny.proven_games;
    if (!cache.serves(key, std::chrono::nanoseconds(1))) ++scrutiny.unjudged_games;

    const std::array seats{&scrutiny.agents[record.first], &scrutiny.agents[record.second]};
    int ply = record.opening_plies;
    for (const solver::Verdict& move : judgement.moves) {
      add_move(*seats[index_of(player_at(ply++))], move);
    }
    const Story story(record, judgement);
    for (const Player seat : {Player::first, Player::second}) {
      add_game(*seats[index_of(seat)], story, seat);
    }
  };
  if (!for_each_game(folder, results, take, stop)) return std::nullopt;
  if (scrutiny.unjudged_games == scrutiny.games) return std::nullopt;
  return scrutiny;
}

JsonObject to_json(const Scrutiny& scrutiny, const Standings& standings) {
  std::vector<JsonObject> agents;
  agents.reserve(standings.agents.size());
  for (const Standing& agent : standings.agents) {
    agents.push_back(conduct_json(agent.name, scrutiny.agents.at(agent.name)));
  }
  return JsonObject()
      .add("proven_games", scrutiny.proven_games)
      .add("unjudged_games", scrutiny.unjudged_games)
      .add("agents", agents)
      .add("notes", scrutiny.notes());
}

}  // namespace connectk
