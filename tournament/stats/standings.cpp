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
#include "util/text.hpp"

namespace connectk {
namespace {

using Players = std::span<const PlayerRecord>;

// For each game, whether one with a lower index is just the same.
std::vector<bool> find_repeats(const Results& results) {
  std::vector<std::pair<std::uint64_t, GameIndex>> games;
  games.reserve(results.played());
  for (GameIndex index = 0; index < results.end(); ++index) {
    if (results[index].played()) games.emplace_back(results[index].fingerprint, index);
  }
  std::ranges::sort(games);
  std::vector<bool> repeats(results.end());
  for (std::size_t i = 1; i < games.size(); ++i) {
    repeats[games[i].second] = games[i].first == games[i - 1].first;
  }
  return repeats;
}

// Counts the distinct and the rated games into `standings`, and returns the rated ones.
Meetings gather_evidence(Players players, const Results& results, Standings& standings) {
  const std::vector<bool> repeats = find_repeats(results);
  Meetings meetings;
  for (GameIndex start = 0; start < results.end(); start += 2) {
    Result home = Result::open;
    Result away = Result::open;
    PairCounts* counts = nullptr;
    for (const GameIndex index : {start, start + 1}) {
      const GameSummary game = results[index];
      if (!game.played()) continue;
      if (!repeats[index]) ++standings.distinct_games;
      if (repeats[index] && !players[game.first].random && !players[game.second].random) continue;
      ++standings.rated_games;
      (game.first < game.second ? home : away) = game.result;
      counts = &meetings[std::minmax(game.first, game.second)];
    }
    if (counts) ++(*counts)(home, away);
  }
  return meetings;
}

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

std::vector<Standing> rank(Players players, const Results& results, const Ratings& ratings,
                           const Ruling& ruling) {
  std::vector<Standing> entered;
  entered.reserve(players.size());
  for (std::size_t i = 0; i < players.size(); ++i) {
    entered.push_back(
        {players[i].name, rounded(ratings.agents[i]), {}, std::vector<Tally>(players.size())});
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
    entered[order[place - 1]].above_next = ratings.superiority(order[place - 1], order[place]);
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

void note_extremes(Players players, Standings& standings) {
  for (const Standing& agent : standings.agents) {
    const bool won_all = agent.total.wins == agent.total.games();
    if (won_all || agent.total.losses == agent.total.games()) {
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

Standings compute_standings(Players players, const Results& results, const Ruling& ruling) {
  Standings standings{.games = results.played(), .verdict = ruling.verdict, .sprt = ruling.sprt};
  const Meetings meetings = gather_evidence(players, results, standings);
  const Ratings ratings = fit_ratings(static_cast<int>(players.size()), meetings);
  standings.agents = rank(players, results, ratings, ruling);
  standings.first_move = rounded(ratings.first_move);
  if (const std::int64_t replays = standings.games - standings.rated_games; replays > 0) {
    standings.notes.push_back(
        fmt::format("The ratings leave out {} that deterministic agents only replayed.",
                    counted(replays, "game")));
  }
  note_groups(players, meetings, ratings, standings);
  note_level_pairings(players, meetings, standings);
  note_extremes(players, standings);
  return standings;
}

JsonObject& add_tally(JsonObject& object, const Tally& tally) {
  return object.add("games", tally.games())
      .add("wins", tally.wins)
      .add("draws", tally.draws)
      .add("losses", tally.losses);
}

}  // namespace connectk
