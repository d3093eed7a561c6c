#include "tournament/report/page_data.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include <connectk/notation.hpp>

#include "analysis/game_analysis.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

using Numbers = std::map<std::string, int>;

constexpr std::array forfeit_reasons{Reason::time, Reason::illegal, Reason::crash};

// What the standings do not tell of one agent's games.
struct Outcomes {
  std::array<Tally, 2> by_seat;
  std::map<Reason, std::int64_t> losses;
  std::int64_t wins_by_forfeit = 0;
};

std::vector<Outcomes> count_outcomes(std::size_t agents, const Results& results) {
  std::vector<Outcomes> outcomes(agents);
  for (GameIndex index = 0; index < results.end(); ++index) {
    const GameSummary game = results[index];
    if (!game.played()) continue;
    for (const Player seat : {Player::first, Player::second}) {
      Outcomes& own = outcomes[seat == Player::first ? game.first : game.second];
      Tally& tally = own.by_seat[index_of(seat)];
      if (game.result == Result::draw) {
        ++tally.draws;
      } else if (game.result == win_for(seat)) {
        ++tally.wins;
        if (is_forfeit(game.reason)) ++own.wins_by_forfeit;
      } else {
        ++tally.losses;
        ++own.losses[game.reason];
      }
    }
  }
  return outcomes;
}

JsonObject to_json(const Rating& rating) {
  return JsonObject().add("elo", rating.elo).add("low", rating.low).add("high", rating.high);
}

std::vector<std::int64_t> to_json(const Tally& tally) {
  return {tally.wins, tally.draws, tally.losses};
}

std::optional<JsonObject> to_json(const MoveTimes& times) {
  if (times.moves == 0) return std::nullopt;
  std::vector<std::int64_t> paces(times.games_by_pace.begin(), times.games_by_pace.end());
  while (paces.back() == 0) paces.pop_back();
  return JsonObject()
      .add("moves", times.moves)
      .add("total", times.total_ns)
      .add("longest", times.longest.count())
      .add("paces", paces);
}

JsonObject agent_json(const Standing& standing, const PlayerRecord& player, Outcomes outcomes,
                      const MoveTimes& times) {
  std::vector<std::vector<std::int64_t>> against;
  against.reserve(standing.against.size());
  for (const Tally& tally : standing.against) against.push_back(to_json(tally));
  std::vector<std::optional<double>> above = standing.above;
  for (std::optional<double>& chance : above) {
    if (chance) chance = std::round(*chance * 1e4) / 1e4;
  }
  JsonObject forfeits;
  for (const Reason reason : forfeit_reasons) {
    forfeits.add(word_for(reason), outcomes.losses[reason]);
  }
  return JsonObject()
      .add("name", standing.name)
      .add("agent", printable(player.agent))
      .add("rating", to_json(standing.rating))
      .add("points", standing.placing.points)
      .add("buchholz", standing.placing.buchholz)
      .add("rounds_won", standing.placing.rounds_won)
      .add("total", to_json(standing.total))
      .add("first", to_json(outcomes.by_seat[0]))
      .add("second", to_json(outcomes.by_seat[1]))
      .add("against", against)
      .add("above", above)
      .add("forfeits", forfeits)
      .add("wins_by_forfeit", outcomes.wins_by_forfeit)
      .add("times", to_json(times));
}

JsonObject game_json(const GameRecord& record, Game game, const Numbers& places) {
  std::vector<int> columns;
  for (const Column column : record.moves) {
    game.play(column);
    columns.push_back(column.index());
  }
  std::vector<std::vector<int>> line;
  for (const Cell cell : game.winning_cells()) line.push_back({cell.column, cell.row});
  JsonObject object;
  object.add("id", record.id)
      .add("first", places.at(record.first))
      .add("second", places.at(record.second))
      .add("columns", columns)
      .add("opening", record.opening_plies)
      .add("result", word_for(record.result))
      .add("reason", word_for(record.reason))
      .add("line", line);
  if (!record.detail.empty()) object.add("detail", record.detail);
  if (record.thinking) {
    const auto& [first, second] = *record.thinking;
    object.add("thinking", std::vector{first.total.count(), second.total.count()});
  }
  return object;
}

char letter_for(std::optional<Outcome> for_first) {
  if (!for_first) return '?';
  if (*for_first == Outcome::draw) return 'd';
  return *for_first == Outcome::win ? 'f' : 's';
}

JsonObject analysis_json(const GameRecord& record, const analysis::Judgement& judgement) {
  const analysis::GameAnalysis game(judgement, record.opening_plies, record.result);
  std::string outlook;
  for (const Bounds value : game.values()) outlook += letter_for(value.outcome());
  std::vector<std::vector<int>> mistakes;
  const auto number_of = [&](int move) { return record.opening_plies + move + 1; };
  for (const int move : game.mistakes()) {
    mistakes.push_back({number_of(move)});
    if (const auto better = judgement.moves[move].better)
      mistakes.back().push_back(better->index());
  }
  std::vector<std::string_view> wasted;
  for (const Player seat : {Player::first, Player::second}) {
    wasted.emplace_back(game.lost_draw(seat) ? "draw" : "");
    if (game.threw_win(seat)) wasted.back() = "win";
  }
  JsonObject object;
  object.add("outlook", outlook).add("mistakes", mistakes).add("wasted", wasted);
  if (const auto deciding = game.deciding()) object.add("deciding", number_of(*deciding));
  return object;
}

}  // namespace

JsonObject page_data(const PageSources& sources) {
  const auto& [header, results, digest, summary, judgements, accuracy] = sources;
  const Standings& standings = summary.standings;
  const std::vector<Outcomes> outcomes = count_outcomes(header.players.size(), results);
  Numbers places;
  std::vector<JsonObject> agents;
  for (const Standing& standing : standings.agents) {
    const auto player = std::ranges::find(header.players, standing.name, &PlayerRecord::name);
    const int number = static_cast<int>(player - header.players.begin());
    places.emplace(standing.name, static_cast<int>(agents.size()));
    agents.push_back(agent_json(standing, *player, outcomes[number], digest.times_of(number)));
  }
  const Game empty(header.shape);
  std::vector<JsonObject> games;
  for (const GameRecord* record : digest.sample()) {
    games.push_back(game_json(*record, empty, places));
    if (!accuracy) continue;
    games.back().add("analysis", analysis_json(*record, judgements.find({*record, header.shape})));
  }
  JsonObject event;
  for (const auto& [key, value] : header.event) event.add(printable(key), printable(value));
  return JsonObject()
      .add("event", event)
      .add("width", header.shape.width())
      .add("height", header.shape.height())
      .add("board", describe(header.shape))
      .add("entered", header.players.size())
      .add("played", standings.games)
      .add("distinct", standings.distinct_games)
      .add("missing", summary.missing_games)
      .add("missing_ids", format_ranges(summary.missing))
      .add("first_move", to_json(standings.first_move))
      .add("verdict", standings.verdict)
      .add("notes", standings.notes)
      .add("agents", agents)
      .add("referee", accuracy ? std::optional(to_json(*accuracy, standings)) : std::nullopt)
      .add("drawn", Digest::games_kept)
      .add("games", games);
}

}  // namespace connectk
