#include "tournament/stats/ratings.hpp"

#include <cmath>

#include "tests/support/catch.hpp"
#include "tournament/report/csv.hpp"
#include "tournament/stats/standings.hpp"
#include "util/random.hpp"

namespace connectk {
namespace {

using enum Result;
using test::says;

double elo_of(double score) { return -400 * std::log10(1 / score - 1); }
double margin_of(const Rating& rating) { return (rating.high - rating.low) / 2; }

// A game whose expected score follows `lead`. Draws are commonest between equals.
Result simulate(double lead, double drawishness, Random& random) {
  const double score = 1 / (1 + std::pow(10, -lead / 400));
  const double draws = drawishness * 4 * score * (1 - score);
  const double chance = random.unit();
  if (chance < draws) return draw;
  return chance < score + draws / 2 ? first_wins : second_wins;
}

struct World {
  std::vector<double> elos;  // Their sum is 0.
  int pairs;
  double first_move;
  double drawishness;
  double decided;  // The share of openings that one side wins, whoever plays it.
};

// The share of 95% intervals that hold the rating which endless games would give.
double coverage(const World& world, int events) {
  Random random(1);
  const int agents = static_cast<int>(world.elos.size());
  const auto play_event = [&](int pairs) {
    Meetings meetings;
    for (int one = 0; one < agents; ++one) {
      for (int other = one + 1; other < agents; ++other) {
        PairCounts& counts = meetings[{one, other}];
        const double lead = world.elos[one] - world.elos[other];
        for (int pair = 0; pair < pairs; ++pair) {
          Result home = simulate(world.first_move + lead, world.drawishness, random);
          Result away = simulate(world.first_move - lead, world.drawishness, random);
          if (random.unit() < world.decided)
            home = away = random.below(2) ? first_wins : second_wins;
          ++counts(home, away);
        }
      }
    }
    return fit_ratings(agents, meetings).agents;
  };
  std::vector<double> truth = world.elos;
  if (world.decided > 0) {
    const std::vector<Rating> endless = play_event(100'000);
    for (int i = 0; i < agents; ++i) truth[i] = endless[i].elo;
  }
  int covered = 0;
  for (int event = 0; event < events; ++event) {
    const std::vector<Rating> ratings = play_event(world.pairs);
    for (int i = 0; i < agents; ++i) {
      covered += ratings[i].low <= truth[i] && truth[i] <= ratings[i].high ? 1 : 0;
    }
  }
  return static_cast<double>(covered) / (events * agents);
}

TEST_CASE("95% intervals cover known strengths about 95% of the time") {
  const std::vector<World> worlds{{{40, -40}, 50, 30, 0.1, 0},
                                  {{300, 100, 0, -150, -250}, 30, 50, 0.1, 0},
                                  {{60, 20, -30, -50}, 50, 100, 0.5, 0},
                                  {{100, 0, -100}, 100, 0, 0.1, 0.6}};
  for (const World& world : worlds) {
    const double share = coverage(world, 1000);
    CHECK(share > 0.93);
    CHECK(share < 0.97);
  }
  // With very few games they may err, but only by being too wide.
  CHECK(coverage({{100, -100}, 3, 30, 0.1, 0}, 1000) > 0.94);
  CHECK(coverage({{200, 100, 50, -50, -100, -200}, 1, 30, 0.1, 0}, 1000) > 0.94);
}

TEST_CASE("a long match agrees with the usual formula for game pairs") {
  Meetings meetings;
  PairCounts& counts = meetings[{0, 1}];
  counts(first_wins, second_wins) = 3000;
  counts(first_wins, first_wins) = counts(second_wins, second_wins) = 2500;
  counts(draw, draw) = counts(second_wins, first_wins) = 1000;
  const double mean = 0.3 + 0.6 / 2;
  const double error = std::sqrt((0.3 + 0.6 / 4 - mean * mean) / 10'000);
  const double margin = (elo_of(mean + 1.96 * error) - elo_of(mean - 1.96 * error)) / 2;

  const Ratings ratings = fit_ratings(2, meetings);
  CHECK(std::abs(ratings.agents[0].elo - ratings.agents[1].elo - elo_of(mean)) < 0.05);
  CHECK(std::abs(2 * margin_of(ratings.agents[0]) - margin) < 0.05);
  CHECK(std::abs(ratings.first_move.elo) < 1e-6);
}

TEST_CASE("superiority follows the pair's own games, however unsure the average is") {
  Meetings meetings;
  PairCounts& counts = meetings[{0, 1}];
  counts(first_wins, second_wins) = 520;
  counts(second_wins, first_wins) = 480;
  meetings[{1, 2}](first_wins, second_wins) = 1000;
  const double z = 0.02 / std::sqrt(0.52 * 0.48 / 1000);
  const Ratings ratings = fit_ratings(3, meetings);
  CHECK(margin_of(ratings.agents[0]) > 100);
  CHECK(std::abs(ratings.superiority(0, 1).value_or(0) - std::erfc(-z / std::sqrt(2)) / 2) < 0.002);
}

TEST_CASE("the fit allows for opponents and for the first move") {
  // A chain of equal steps, in which the first mover scores 80% if stronger and 50% if weaker.
  Meetings meetings;
  for (const int one : {0, 1}) {
    meetings[{one, one + 1}](first_wins, draw) = 8000;
    meetings[{one, one + 1}](second_wins, draw) = 2000;
  }
  const Ratings ratings = fit_ratings(3, meetings);
  const double step = elo_of(0.8) / 2;
  CHECK(std::abs(ratings.agents[0].elo - step) < 0.1);
  CHECK(std::abs(ratings.agents[1].elo) < 0.1);
  CHECK(std::abs(ratings.first_move.elo - step) < 0.1);
}

TEST_CASE("any one-sided record gives finite ratings with a width") {
  for (const Result home : PairCounts::results) {
    for (const Result away : {first_wins, second_wins, draw}) {
      for (const int pairs : {1, 50, 10'000'000}) {
        Meetings meetings;
        for (int one = 0; one < 5; ++one) meetings[{one, one + 1}](home, away) = pairs;
        Ratings ratings = fit_ratings(6, meetings);
        ratings.agents.push_back(ratings.first_move);
        for (const Rating& rating : ratings.agents) {
          CHECK((std::isfinite(rating.low) && std::isfinite(rating.high)));
          CHECK((rating.low < rating.elo && rating.elo < rating.high));
        }
      }
    }
  }
}

// Adds two games, which differ from others only by `opening`.
void add_pair(Results& results, int one, int other, int opening, Result home, Result away) {
  results.add({.id = results.end() + 1, .moves = {Column(opening)}, .result = home}, one, other);
  results.add({.id = results.end() + 1, .moves = {Column(opening)}, .result = away}, other, one);
}

Standings replayed(int times, bool random) {
  Results results;
  for (int pair = 0; pair < 10 * times; ++pair) {
    add_pair(results, 0, 1, pair % 10, pair % 10 < 8 ? first_wins : second_wins,
             pair % 2 ? second_wins : first_wins);
  }
  return compute_standings(std::vector<PlayerRecord>{{"a", "", random}, {"b"}}, results);
}

TEST_CASE("replays add confidence only if an agent chooses at random") {
  const Standings once = replayed(1, false);
  const Standings often = replayed(100, false);
  CHECK(often.games == 2000);
  CHECK(often.distinct_games == 20);
  CHECK(often.agents[0].total.wins == 1300);
  CHECK(often.agents[0].rating.low == once.agents[0].rating.low);
  CHECK(often.agents[0].rating.high == once.agents[0].rating.high);
  CHECK_THAT(often.notes.at(0), says("leave out 1,980 games"));
  CHECK(margin_of(replayed(100, true).agents[0].rating) < margin_of(once.agents[0].rating) / 5);
}

TEST_CASE("the notes name groups that never met, level pairings and perfect scores") {
  Results results;
  for (int opening = 0; opening < 9; ++opening) {
    add_pair(results, 0, 1, opening, first_wins, first_wins);
  }
  add_pair(results, 2, 3, 0, first_wins, second_wins);
  const std::vector<PlayerRecord> players{{"a"}, {"b"}, {"=c"}, {"d,\"e\""}, {"absent"}};
  const Standings standings = compute_standings(players, results);
  CHECK(standings.agents.size() == 4);
  CHECK(!standings.agents[0].above_next);
  CHECK(std::abs(standings.agents[1].above_next.value_or(0) - 0.5) < 1e-9);
  CHECK_THAT(standings.notes.at(0), says("only within each: (a, b), (=c, d,\"e\")."));
  CHECK_THAT(standings.notes.at(1), says("no difference seen between a and b."));
  CHECK_THAT(standings.notes.at(2), says("=c won every game"));
  CHECK_THAT(format_csv(standings), says("\n1,'=c,2,2,0,0,"));
  CHECK_THAT(format_csv(standings), says("\n2,a,18,9,0,9,0.0,"));
  CHECK_THAT(format_csv(standings), says("\n4,\"d,\"\"e\"\"\",2,0,0,2,"));
}

// Within (a, b) and (c, d) points are shared, and the first two win all games against the others.
Standings two_classes(std::optional<int> anchor) {
  Results results;
  for (int opening = 0; opening < 20; ++opening) {
    for (const int one : {0, 2}) {
      add_pair(results, one, one + 1, opening, first_wins, opening % 2 ? first_wins : second_wins);
    }
    add_pair(results, 1, 2, opening, first_wins, second_wins);
  }
  return compute_standings(std::vector<PlayerRecord>{{"a"}, {"b"}, {"c"}, {"d"}, {"absent"}},
                           results, {}, anchor);
}

TEST_CASE("a gap has its own interval, and says when the prior sets it") {
  const Standings standings = two_classes({});
  const std::vector<Standing>& rows = standings.agents;
  const Rating gap = rows[0].gap.value_or(Rating());
  CHECK(std::abs(gap.elo - (rows[0].rating.elo - rows[1].rating.elo)) < 0.11);
  CHECK(margin_of(gap) > 0);
  CHECK(margin_of(gap) < margin_of(rows[0].rating));
  CHECK(!rows[0].gap_from_prior);
  CHECK(rows[1].gap_from_prior);
  CHECK(!rows[2].gap_from_prior);
  CHECK(!rows[3].gap);
  CHECK_THAT(standings.notes.back(), says("sets the gap between b and c"));
  CHECK_THAT(format_csv(standings),
             says("elo,elo_low,elo_high,gap,gap_low,gap_high,gap_from_prior\n"));
  CHECK_THAT(format_csv(standings), says(",true\n3,c,"));
}

TEST_CASE("an anchor is the zero, once it has played") {
  const Standings anchored = two_classes(1);
  CHECK(anchored.anchor == "b");
  CHECK(anchored.agents[1].rating.elo == 0);
  CHECK(margin_of(anchored.agents[1].rating) == 0);
  CHECK(anchored.agents[0].rating.low == two_classes({}).agents[0].gap.value_or(Rating()).low);
  const Standings waiting = two_classes(4);
  CHECK(!waiting.anchor);
  CHECK(waiting.agents[0].rating.elo == two_classes({}).agents[0].rating.elo);
  CHECK_THAT(waiting.notes.at(0), says("The anchor, absent, has not played"));
}

}  // namespace
}  // namespace connectk
