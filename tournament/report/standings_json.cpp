#include "tournament/report/standings_json.hpp"

#include <fmt/core.h>

#include "core/game_record.hpp"
#include "tournament/stats/standings.hpp"

namespace connectk {
namespace {

JsonObject& add_rating(JsonObject& object, const Rating& rating) {
  return object.add("elo", rating.elo).add("elo_low", rating.low).add("elo_high", rating.high);
}

JsonObject to_json(const Standing& agent, const Standings& standings) {
  std::vector<JsonObject> against;
  for (std::size_t i = 0; i < agent.against.size(); ++i) {
    if (agent.against[i].games() == 0) continue;
    add_tally(against.emplace_back().add("name", standings.agents[i].name), agent.against[i]);
  }
  JsonObject object;
  add_tally(object.add("name", agent.name), agent.total);
  if (agent.placing.points) object.add("points", agent.placing.points);
  if (agent.placing.buchholz) object.add("buchholz", agent.placing.buchholz);
  if (agent.placing.rounds_won) object.add("rounds_won", agent.placing.rounds_won);
  const auto gap = [&](double Rating::* part) {
    return agent.gap ? std::optional((*agent.gap).*part) : std::nullopt;
  };
  return add_rating(object, agent.rating)
      .add("gap", gap(&Rating::elo))
      .add("gap_low", gap(&Rating::low))
      .add("gap_high", gap(&Rating::high))
      .add("gap_from_prior", agent.gap_from_prior)
      .add("above_next", agent.above_next)
      .add("above", agent.above)
      .add("forfeits", agent.forfeits)
      .add("against", against);
}

JsonObject to_json(const SprtState& sprt) {
  return JsonObject()
      .add("model", sprt.model)
      .add("elo0", sprt.elo0)
      .add("elo1", sprt.elo1)
      .add("llr", sprt.llr)
      .add("lower_bound", sprt.lower_bound)
      .add("upper_bound", sprt.upper_bound)
      .add("pairs", std::vector(sprt.pairs.begin(), sprt.pairs.end()))
      .add("accepted",
           sprt.accepted ? std::optional(fmt::format("H{}", *sprt.accepted)) : std::nullopt);
}

}  // namespace

JsonObject standings_json(const Standings& standings) {
  std::vector<JsonObject> agents;
  agents.reserve(standings.agents.size());
  for (const Standing& agent : standings.agents) agents.push_back(to_json(agent, standings));
  JsonObject first_move;
  JsonObject object;
  object.add("games", standings.games)
      .add("distinct_games", standings.distinct_games)
      .add("rated_games", standings.rated_games)
      .add("standings", agents)
      .add("first_move", add_rating(first_move, standings.first_move))
      .add("notes", standings.notes)
      .add("left_out", left_out_json(standings.left_out));
  if (standings.anchor) object.add("anchor", *standings.anchor);
  if (!standings.verdict.empty()) object.add("verdict", standings.verdict);
  if (standings.sprt) object.add("sprt", to_json(*standings.sprt));
  return object;
}

}  // namespace connectk
