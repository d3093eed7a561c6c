#include "tournament/stats/standings.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tournament/run/results_folder.hpp"
#include "tournament/stats/ratings.hpp"
#include "tournament/stats/selection.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

using Players = std::span<const PlayerRecord>;

void add_game(Standing& standing, Player seat, const GameSummary& game) {
  Tally& against = standing.against[seat == Player::first ? game.second : game.first];
  const bool won = game.result == win_for(seat);
  const bool lost = game.result == win_for(opponent(seat));
  for (Tally* tally : {&standing.total, &against}) {
    tally->wins += won ? 1 : 0;
    tally->draws += won || lost ? 0 : 1;
    tally->losses += lost ? 1 : 0;
  }
  if (lost && is_forfeit(game.reason)) ++standing.forfeits;
}

// Adding 0 turns -0 into 0.
Rating rounded(Rating rating) {
  return {std::round(rating.elo * 10) / 10 + 0.0, std::floor(rating.low * 10 - 0.5) / 10 + 0.0,
          std::ceil(rating.high * 10 + 0.5) / 10 + 0.0};
}

Rating rating_of(int agent, const Ratings& ratings, std::optional<int> anchor) {
  if (agent == anchor) return {};
  const std::optional<Rating> lead = anchor ? ratings.lead(agent, *anchor) : std::nullopt;
  return rounded(lead.value_or(ratings.agents[agent]));
}

std::vector<Standing> rank(Players players, const Results& results, const Ratings& ratings,
                           const std::vector<int>& tiers, const Ruling& ruling,
                           std::optional<int> anchor) {
  std::vector<Standing> entered;
  entered.reserve(players.size());
  for (std::size_t i = 0; i < players.size(); ++i) {
    entered.push_back({players[i].name,
                       rating_of(static_cast<int>(i), ratings, anchor),
                       {},
                       std::vector<Tally>(players.size())});
    if (!ruling.placings.empty()) entered[i].placing = ruling.placings[i];
  }
  for (GameIndex index = 0; index < results.end(); ++index) {
    const GameSummary game = results[index];
    if (!game.played()) continue;
    add_game(entered[game.first], Player::first, game);
    add_game(entered[game.second], Player::second, game);
  }
  std::vector<int> order = ruling.order;
  if (order.empty()) {
    order.resize(entered.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int i) { return std::pair(-entered[i].rating.elo, i); });
  }
  std::erase_if(order, [&](int i) { return entered[i].total.games() == 0; });
  for (std::size_t place = 1; place < order.size(); ++place) {
    const int agent = order[place - 1];
    const int next = order[place];
    entered[agent].above_next = ratings.superiority(agent, next);
    if (const std::optional<Rating> gap = ratings.lead(agent, next)) {
      entered[agent].gap = rounded(*gap);
      entered[agent].gap_from_prior = tiers[agent] != tiers[next];
    }
  }
  std::vector<Standing> ranked;
  for (const int i : order) {
    const std::vector<Tally> against = std::exchange(entered[i].against, {});
    for (const int j : order) {
      entered[i].against.push_back(against[j]);
      entered[i].above.push_back(ratings.superiority(i, j));
    }
    ranked.push_back(std::move(entered[i]));
  }
  return ranked;
}

// "a, b, c and 4 more".
std::string listed(const std::vector<std::string>& items, std::string_view separator) {
  constexpr std::size_t most = 5;
  const std::span shown = std::span(items).first(std::min(items.size(), most));
  const std::string text = fmt::format("{}", fmt::join(shown, separator));
  return items.size() > most ? fmt::format("{} and {} more", text, items.size() - most) : text;
}

bool every_pair_level(const PairCounts& counts) {
  for (const Result home : PairCounts::results) {
    for (const Result away : PairCounts::results) {
      if (home != away && counts(home, away) > 0) return false;
    }
  }
  return true;
}

void note_level_pairings(Players players, const Meetings& meetings, Standings& standings) {
  std::vector<std::string> level;
  for (const auto& [pair, counts] : meetings) {
    if (!every_pair_level(counts)) continue;
    level.push_back(players[pair.first].name + " and " + players[pair.second].name);
  }
  // Where pairings are short, some are level by chance, and that is no news.
  constexpr std::int64_t telling_games = 10;
  const bool short_pairings = standings.games < telling_games * std::ssize(meetings);
  if (level.empty() || (short_pairings && level.size() < meetings.size())) return;
  standings.notes.push_back(
      fmt::format("Every opening ended level, so there is no difference seen between {}.",
                  listed(level, "; ")));
}

void note_groups(Players players, const Meetings& meetings, const Ratings& ratings,
                 Standings& standings) {
  std::vector<bool> played(players.size());
  for (const auto& [pair, counts] : meetings) played[pair.first] = played[pair.second] = true;
  std::map<int, std::vector<std::string>> members;
  for (std::size_t i = 0; i < players.size(); ++i) {
    if (played[i]) members[ratings.groups[i]].push_back(players[i].name);
  }
  if (members.size() < 2) return;
  std::vector<std::string> groups;
  groups.reserve(members.size());
  for (const auto& [group, names] : members) {
    groups.push_back(fmt::format("({})", listed(names, ", ")));
  }
  standings.notes.push_back(fmt::format(
      "These groups never met, so ratings compare only within each: {}.", listed(groups, ", ")));
}

void note_anchor(Players players, const Ratings& ratings, int anchor, Standings& standings) {
  const std::string& name = players[anchor].name;
  if (!standings.anchor) {
    standings.notes.push_back(
        fmt::format("The anchor, {}, has not played, so ratings are against the average.", name));
    return;
  }
  std::vector<std::string> apart;
  for (const Standing& agent : standings.agents) {
    const auto number =
        std::ranges::find(players, agent.name, &PlayerRecord::name) - players.begin();
    if (ratings.groups[number] != ratings.groups[anchor]) apart.push_back(agent.name);
  }
  if (apart.empty()) return;
  standings.notes.push_back(fmt::format(
      "No games link the anchor, {}, to {}, so those are rated against their own group's average.",
      name, listed(apart, ", ")));
}

bool won_or_lost_all(const Standing& agent) {
  return std::max(agent.total.wins, agent.total.losses) == agent.total.games();
}

// An agent that won or lost every game has a note of its own.
void note_prior_gaps(Standings& standings) {
  std::vector<std::string> gaps;
  for (std::size_t place = 1; place < standings.agents.size(); ++place) {
    const Standing& agent = standings.agents[place - 1];
    const Standing& next = standings.agents[place];
    if (agent.gap_from_prior && !won_or_lost_all(agent) && !won_or_lost_all(next)) {
      gaps.push_back(agent.name + " and " + next.name);
    }
  }
  if (gaps.empty()) return;
  standings.notes.push_back(fmt::format(
      "The prior, not the games, sets the gap between {}: one side of {} never took a point from "
      "the other, so it may be far wider than shown.",
      listed(gaps, "; "), gaps.size() == 1 ? "it" : "each"));
}

// The prior gives the weaker side of a gap about a point, which matters if it won little more.
void note_thin_gaps(Standings& standings) {
  constexpr double few_points = 3;
  constexpr std::int64_t many_games = 50;
  const std::vector<Standing>& agents = standings.agents;
  std::vector<std::string> gaps;
  double points = 0;  // What the rows below a gap took from those above it.
  std::int64_t games = 0;
  for (std::size_t place = 0; place + 1 < agents.size(); ++place) {
    for (std::size_t other = 0; other < agents.size(); ++other) {
      const Tally& tally = agents[other].against[place];
      points += other > place ? tally.points() : -agents[place].against[other].points();
      games += other > place ? tally.games() : -tally.games();
    }
    if (points > 0 && points <= few_points && games >= many_games) {
      gaps.push_back(agents[place].name + " and " + agents[place + 1].name);
    }
  }
  if (gaps.empty()) return;
  standings.notes.push_back(
      fmt::format("The prior sets much of the gap between {}: the lower side took at most {} "
                  "points from the upper.",
                  listed(gaps, "; "), few_points));
}

void note_extremes(Players players, Standings& standings) {
  for (const Standing& agent : standings.agents) {
    const bool won_all = agent.total.wins == agent.total.games();
    if (won_or_lost_all(agent)) {
      standings.notes.push_back(
          fmt::format("{} {} every game, so its true rating may be far {} its interval.",
                      agent.name, won_all ? "won" : "lost", won_all ? "above" : "below"));
    }
    if (agent.forfeits > 0) {
      const auto number =
          std::ranges::find(players, agent.name, &PlayerRecord::name) - players.begin();
      standings.notes.push_back(fmt::format(
          "{} forfeited {}; games.jsonl gives the reasons, and {} its last output.", agent.name,
          counted(agent.forfeits, "game"), forfeit_log_name(static_cast<int>(number), agent.name)));
    }
  }
}

}  // namespace

Standings compute_standings(Players players, const Results& results, const Ruling& ruling,
                            std::optional<int> anchor) {
  const int agents = static_cast<int>(players.size());
  const auto [meetings, shared, distinct_games, rated_games] = gather_evidence(players, results);
  Standings standings{.games = results.played(),
                      .distinct_games = distinct_games,
                      .rated_games = rated_games,
                      .verdict = ruling.verdict,
                      .sprt = ruling.sprt};
  Ratings ratings = fit_ratings(agents, meetings, shared);
  if (ruling.paired_by_results && agents > 2) ratings.allow_for(overshoot_of(ratings));
  // An anchor that has not played is a group of its own, and so moves nobody.
  standings.agents = rank(players, results, ratings, find_tiers(agents, meetings), ruling, anchor);
  if (anchor && std::ranges::count(ratings.groups, ratings.groups[*anchor]) > 1) {
    standings.anchor = players[*anchor].name;
  }
  standings.first_move = rounded(ratings.first_move);
  if (const std::int64_t replays = standings.games - standings.rated_games; replays > 0) {
    standings.notes.push_back(
        fmt::format("The ratings leave out {} that deterministic agents only replayed.",
                    counted(replays, "game")));
  }
  note_groups(players, meetings, ratings, standings);
  if (anchor && standings.games > 0) note_anchor(players, ratings, *anchor, standings);
  note_level_pairings(players, meetings, standings);
  note_extremes(players, standings);
  note_prior_gaps(standings);
  note_thin_gaps(standings);
  return standings;
}

JsonObject& add_tally(JsonObject& object, const Tally& tally) {
  return object.add("games", tally.games())
      .add("wins", tally.wins)
      .add("draws", tally.draws)
      .add("losses", tally.losses);
}

}  // namespace connectk
