#include "tournament/report/page_data.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include <connectk/notation.hpp>

#include "tournament/report/page_games.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

// What the standings do not tell of one agent's games.
struct Outcomes {
  std::array<Tally, 2> by_seat;
  std::vector<Tally> first_against;  // By the opponent's number.
  std::map<Reason, std::int64_t> losses;
  std::int64_t wins_by_forfeit = 0;
};

void count_result(Tally& tally, Result result, Player seat) {
  if (result == Result::draw) {
    ++tally.draws;
  } else {
    ++(result == win_for(seat) ? tally.wins : tally.losses);
  }
}

std::vector<Outcomes> count_outcomes(std::size_t agents, const Results& results) {
  std::vector<Outcomes> outcomes(agents, {.first_against = std::vector<Tally>(agents)});
  for (GameIndex index = 0; index < results.end(); ++index) {
    const GameSummary game = results[index];
    if (!game.played()) continue;
    for (const Player seat : {Player::first, Player::second}) {
      Outcomes& own = outcomes[seat == Player::first ? game.first : game.second];
      count_result(own.by_seat[index_of(seat)], game.result, seat);
      if (game.result == win_for(opponent(seat))) ++own.losses[game.reason];
      if (game.result == win_for(seat) && is_forfeit(game.reason)) ++own.wins_by_forfeit;
    }
    count_result(outcomes[game.first].first_against[game.second], game.result, Player::first);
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

// `order` has the agents' numbers, in the order of the standings.
JsonObject agent_json(const Standing& standing, const PlayerRecord& player, Outcomes outcomes,
                      const MoveTimes& times, const std::vector<int>& order) {
  std::vector<std::vector<std::int64_t>> first_against;
  first_against.reserve(order.size());
  for (const int other : order) first_against.push_back(to_json(outcomes.first_against[other]));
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
      .add("version", player.version)
      .add("retired", player.retired)
      .add("rating", to_json(standing.rating))
      .add("gap", standing.gap ? std::optional(to_json(*standing.gap)) : std::nullopt)
      .add("gap_from_prior", standing.gap_from_prior)
      .add("points", standing.placing.points)
      .add("buchholz", standing.placing.buchholz)
      .add("rounds_won", standing.placing.rounds_won)
      .add("total", to_json(standing.total))
      .add("first", to_json(outcomes.by_seat[0]))
      .add("second", to_json(outcomes.by_seat[1]))
      .add("first_against", first_against)
      .add("above", above)
      .add("forfeits", forfeits)
      .add("wins_by_forfeit", outcomes.wins_by_forfeit)
      .add("times", to_json(times));
}

}  // namespace

JsonObject page_data(const PageSources& sources) {
  const auto& [header, results, digest, summary, judgements, accuracy] = sources;
  const Standings& standings = summary.standings;
  const std::vector<Outcomes> outcomes = count_outcomes(header.players.size(), results);
  std::vector<int> order;
  std::vector<int> places(header.players.size(), -1);
  for (const Standing& standing : standings.agents) {
    const auto player = std::ranges::find(header.players, standing.name, &PlayerRecord::name);
    order.push_back(static_cast<int>(player - header.players.begin()));
    places[order.back()] = static_cast<int>(order.size()) - 1;
  }
  PageGames games(sources);
  std::vector<JsonObject> agents;
  for (const int number : order) {
    agents.push_back(agent_json(standings.agents[places[number]], header.players[number],
                                outcomes[number], digest.times_of(number), order));
    agents.back().add_all(games.take_examples(number));
  }
  std::vector<std::string> idle;
  for (std::size_t number = 0; number < places.size(); ++number) {
    if (places[number] < 0) idle.push_back(header.players[number].name);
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
      .add("anchor", standings.anchor)
      .add("agents", agents)
      .add("idle", idle)
      .add("left_out", left_out_json(header.left_out))
      .add("referee", accuracy ? std::optional(to_json(*accuracy, standings)) : std::nullopt)
      .add("drawn", Digest::games_kept)
      .add_all(games.json(places));
}

}  // namespace connectk
