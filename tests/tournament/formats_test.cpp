#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <map>
#include <set>

#include "tests/support/catch.hpp"
#include "tournament/formats/matching.hpp"
#include "tournament/formats/schedule.hpp"
#include "tournament/stats/event_summary.hpp"
#include "util/random.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

using enum Result;
using test::says;
using Pair = std::pair<int, int>;
using Graph = std::vector<std::vector<bool>>;

// Results are by the fixture. A stage is its pairs of agents, the lower number first.
struct Event {
  using Oracle = std::function<Result(const Fixture&)>;

  Event(const Rules& rules, const Oracle& oracle, int distinct_openings = 1'000'000) {
    write_rules(rules, header);
    const std::unique_ptr<Schedule> schedule = make_schedule(read_rules(header));
    for (GameIndex end = 0; (end = schedule->plan_stage(results)) > results.end();) {
      std::set<Pair>& stage = stages.emplace_back();
      while (results.end() < end) {
        const Fixture fixture = schedule->fixture(results.end());
        stage.insert(std::minmax(fixture.first, fixture.second));
        const int opening = fixture.opening.step % distinct_openings;
        results.add({.id = results.end() + 1,
                     .moves = {Column(opening % 100), Column(opening / 100)},
                     .result = oracle(fixture)},
                    fixture.first, fixture.second);
      }
    }
    REQUIRE(results.end() <= schedule->games());
    ruling = schedule->ruling();
  }

  GamesHeader header;
  Results results;
  std::vector<std::set<Pair>> stages;
  Ruling ruling;
};

Rules rules_for(const Format& format, int agents) {
  Rules rules{.format = &format, .games = 2};
  for (int i = 0; i < agents; ++i) rules.players.push_back({"a" + std::to_string(i)});
  return rules;
}

Result lower_wins(const Fixture& game) {
  return game.first < game.second ? first_wins : second_wins;
}
Result higher_wins(const Fixture& game) { return lower_wins({game.second, game.first, {}}); }
Result level(const Fixture& /*game*/) { return first_wins; }

// By trying every way to pair the vertices that are not `used`.
int most_pairs(const Graph& graph, unsigned used = 0) {
  const int one = std::countr_one(used);
  if (one >= std::ssize(graph)) return 0;
  int most = most_pairs(graph, used | 1U << one);
  for (int other = one + 1; other < std::ssize(graph); ++other) {
    if (!graph[one][other] || (used >> other & 1) != 0) continue;
    most = std::max(most, 1 + most_pairs(graph, used | 1U << one | 1U << other));
  }
  return most;
}

TEST_CASE("a matching gives up the first wish that a largest matching holds") {
  Random random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const int size = 2 + random.below(13);
    const int apart = 1 + random.below(36);  // Spreads the vertices over the words of a set.
    Graph graph(size, std::vector<bool>(size));
    std::vector<VertexSet> edges(static_cast<std::size_t>(size * apart));
    for (int count = random.below(2 * size + 1); count > 0; --count) {
      const int one = random.below(size);
      const int other = (one + 1 + random.below(size - 1)) % size;
      graph[one][other] = graph[other][one] = true;
      const int from = one * apart;
      const int to = other * apart;
      edges[from].add(to);
      edges[to].add(from);
    }
    Matching matching(edges);
    unsigned used = 0;
    for (int turn = 0; turn < size; ++turn) {
      const int one = random.below(size);
      std::vector<int> wishes;
      for (int count = 2 * size; count > 0; --count) wishes.push_back(random.below(size) * apart);
      const auto both = [&](int wish) { return 1U << one | 1U << wish / apart; };
      const auto found = std::ranges::find_if(wishes, [&](int wish) {
        return graph[one][wish / apart] && (used & both(wish)) == 0 &&
               1 + most_pairs(graph, used | both(wish)) == most_pairs(graph, used);
      });
      const int expected = found == wishes.end() ? -1 : *found;
      REQUIRE(matching.take(one * apart, wishes).value_or(-1) == expected);
      if (expected >= 0) used |= both(expected);
    }
  }
}

TEST_CASE("in a gauntlet only challengers meet the rest") {
  Rules rules = rules_for(gauntlet_format, 4);
  rules.settings["challengers"] = 2;
  CHECK(Event(rules, level).stages ==
        std::vector<std::set<Pair>>{{{0, 2}, {0, 3}, {1, 2}, {1, 3}}});
}

TEST_CASE("a Swiss round has no needless rematch, and nobody has two byes") {
  Random random(2);
  for (int trial = 0; trial < 100; ++trial) {
    const int agents = 2 + trial % 9;
    const int seats = agents + agents % 2;  // The last may be the bye.
    Rules rules = rules_for(swiss_format, agents);
    rules.settings["rounds"] = seats - 1;
    const Event event(rules, [&](const Fixture&) { return random.below(2) ? draw : first_wins; });
    REQUIRE(std::ssize(event.stages) == seats - 1);
    Graph fresh(seats, std::vector<bool>(seats, true));
    for (std::set<Pair> round : event.stages) {
      std::set<int> idle;
      for (int agent = 0; agent < agents; ++agent) idle.insert(agent);
      for (const auto& [one, other] : round) REQUIRE(idle.erase(one) + idle.erase(other) == 2);
      REQUIRE(std::ssize(idle) == agents % 2);
      for (const int agent : idle) {
        REQUIRE(fresh[agent][agents]);
        round.emplace(agent, agents);
      }
      const auto is_fresh = [&](Pair pair) -> bool { return fresh[pair.first][pair.second]; };
      REQUIRE(std::ranges::count_if(round, is_fresh) == most_pairs(fresh));
      for (const auto& [one, other] : round) fresh[one][other] = false;
    }
  }
}

TEST_CASE("Swiss places by points, then by the opponents' points") {
  Rules rules = rules_for(swiss_format, 5);
  rules.settings["rounds"] = 2;
  const Event event(rules, higher_wins);
  CHECK(event.stages == std::vector<std::set<Pair>>{{{0, 1}, {2, 3}}, {{1, 3}, {0, 4}}});
  CHECK(event.ruling.order == std::vector{3, 4, 1, 2, 0});
  CHECK(event.ruling.placings[2].points == 1);
  CHECK(event.ruling.placings[0].buchholz == 3);
  CHECK(event.ruling.verdict == "a3 wins on tie-breaks, with 2 points from 2 rounds.");
}

TEST_CASE("a knockout gives byes to the best seeds, who meet last") {
  const Event event(rules_for(knockout_format, 6), lower_wins);
  CHECK(event.stages == std::vector<std::set<Pair>>{{{2, 5}, {3, 4}}, {{0, 3}, {1, 2}}, {{0, 1}}});
  CHECK(event.ruling.verdict == "a0 wins the final against a1.");
  for (int agents = 2; agents < 40; ++agents) {
    const Event upsets(rules_for(knockout_format, agents), higher_wins);
    CHECK(upsets.results.played() == GameIndex{2} * (agents - 1));
    CHECK(upsets.ruling.order[0] == agents - 1);
  }
}

TEST_CASE("a level knockout match goes on, and at last to the higher seed") {
  const Rules rules = rules_for(knockout_format, 2);
  const Event late(rules,
                   [](const Fixture& x) { return x.opening.step < 2 ? draw : higher_wins(x); });
  CHECK(late.results.played() == 6);
  CHECK(late.ruling.order[0] == 1);
  const Event never(rules, level);
  CHECK(never.results.played() == 2 + 2 * 5);
  CHECK_THAT(never.ruling.verdict, says("a0 wins the final against a1. The higher seed went"));
}

TEST_CASE("missing games are named, and a game of other agents is refused") {
  Rules rules = rules_for(swiss_format, 4);
  rules.settings["rounds"] = 2;
  const Event event(rules, lower_wins);
  CHECK(summarize(event.header, event.results).missing.empty());
  Results some;
  some.add({.id = 2, .result = draw}, 1, 0);
  CHECK(format_ranges(summarize(event.header, some).missing) == "1, 3-4");
  some.add({.id = 3, .result = draw}, 1, 0);
  CHECK_THROWS_WITH(summarize(event.header, some), says("game 3 is between other agents"));
}

Rules sprt_rules(const Sprt& test) {
  Rules rules = rules_for(round_robin_format, 2);
  rules.games = 10'000;
  rules.sprt = test;
  return rules;
}

TEST_CASE("an SPRT errs no more often than it says") {
  Random random(3);
  for (const int truth : {0, 1}) {
    const double score = 1 / (1 + std::pow(10, -50.0 * truth / 400));
    const auto play = [&](const Fixture& game) {
      return random.unit() < score ? lower_wins(game) : higher_wins(game);
    };
    int wrong = 0;
    for (int trial = 0; trial < 300; ++trial) {
      const Event event(sprt_rules({EloModel::logistic, 0, 50}), play);
      if (event.ruling.sprt.value_or(SprtState()).accepted != truth) ++wrong;
    }
    CHECK(wrong <= 22);  // 5%, and two standard errors.
  }
}

TEST_CASE("replays cannot decide an SPRT") {
  CHECK_THAT(Event(sprt_rules({}), lower_wins).ruling.verdict, says("accepts H1"));
  const Event replayed(sprt_rules({}), lower_wins, 10);
  CHECK(replayed.results.played() == 64);
  CHECK_THAT(replayed.ruling.verdict, says("has not decided"));
  CHECK_THAT(replayed.ruling.verdict, says("from 10 pairs"));
}

TEST_CASE("one-sided and level matches give finite figures or none") {
  for (const EloModel model : {EloModel::normalized, EloModel::logistic}) {
    for (int seen = 0; seen < 32; ++seen) {
      for (const std::int64_t count : {1, 1000, 10'000'000}) {
        std::array<std::int64_t, 5> counts{};
        for (int i = 0; i < 5; ++i) counts[i] = (seen >> i & 1) * count;
        CAPTURE(name_of(model), counts);
        CHECK(std::isfinite(Sprt{model}.log_likelihood_ratio(counts)));
        CHECK(std::isfinite(Sprt{model, -max_sprt_elo, max_sprt_elo}.log_likelihood_ratio(counts)));
        const MatchStatistics statistics = match_statistics(counts);
        for (const auto& estimate : {statistics.elo, statistics.normalized_elo}) {
          if (estimate)
            CHECK((std::isfinite(estimate->value + estimate->margin) && estimate->margin > 0));
        }
      }
    }
  }
}

TEST_CASE("lopsided results give the normalized ratio that fishtest gives") {
  const auto check = [](std::array<std::int64_t, 5> pairs, double elo0, double elo1, double ratio) {
    CAPTURE(pairs, elo0, elo1);
    CHECK(std::abs(Sprt{EloModel::normalized, elo0, elo1}.log_likelihood_ratio(pairs) - ratio) <
          0.001);
  };
  check({0, 0, 27, 5, 0}, 0, 200, -2.4442);
  check({0, 0, 3, 0, 29}, 0, 10, 1.2138);
  check({0, 0, 60, 0, 4}, 0, 100, 0.7227);
  check({40, 1, 0, 0, 0}, -5, 5, -1.6585);
  check({0, 9, 55, 0, 0}, -150, 0, -0.4684);
  check({1, 0, 0, 30, 2}, 50, 200, 5.2091);
}

// Figures published by the fastchess project.
constexpr std::string_view quoted_rows =
    "kind,wins,draws,losses,p0_LL,p1_LD,p2_DD_WL,p3_WD,p4_WW,model,elo0,elo1,elo,elo_err,nelo,"
    "nelo_err,los_pct,llr\n"
    "wdl,136,111,96,,,,,,,,,40.7,30.43,49.77,36.77,99.6,\n"
    "penta,,,,223,9863,21279,10037,246,logistic,0.5,2.5,,,,,,-3.07\n"
    "penta,,,,115,1156,2443,1233,141,normalized,-3,1,4.4,3.91,7.61,6.75,98.64,2.9\n";

void check_row(std::map<std::string, std::string> row) {
  std::vector<std::int64_t> counts;
  for (const char* key :
       {"losses", "draws", "wins", "p0_LL", "p1_LD", "p2_DD_WL", "p3_WD", "p4_WW"}) {
    if (!row[key].empty()) counts.push_back(std::stoll(row[key]));
  }
  const auto check = [&](const std::string& key, double value, double tolerance = 0.006) {
    CAPTURE(key, value);
    if (!row[key].empty()) CHECK(std::abs(value - std::stod(row[key])) <= tolerance);
  };
  const MatchStatistics statistics = match_statistics(counts);
  check("elo", statistics.elo.value_or(Estimate()).value);
  check("elo_err", statistics.elo.value_or(Estimate()).margin);
  check("nelo", statistics.normalized_elo.value_or(Estimate()).value);
  check("nelo_err", statistics.normalized_elo.value_or(Estimate()).margin);
  check("los_pct", 100 * statistics.superiority.value_or(0));
  if (row["model"].empty()) return;
  const Sprt test{parse_elo_model(row["model"]), std::stod(row["elo0"]), std::stod(row["elo1"])};
  // With nothing but wins, the ratio rests on what stands in for the other counts.
  check("llr", test.log_likelihood_ratio(counts), statistics.superiority ? 0.006 : 0.03);
}

TEST_CASE("match statistics agree with published figures", "[published]") {
  std::string text(quoted_rows);
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no test sets a variable.
  if (const char* const file = std::getenv("CONNECTK_MATCH_STATISTICS")) {
    REQUIRE(std::getline(std::ifstream(file), text, '\0'));
  }
  const std::vector<std::string_view> lines = words_of(text, "\r\n");
  REQUIRE(lines.size() > 1);
  const std::vector<std::string_view> keys = split(lines[0], ',');
  for (const std::string_view line : std::span(lines).subspan(1)) {
    CAPTURE(line);
    const std::vector<std::string_view> cells = split(line, ',');
    std::map<std::string, std::string> row;
    for (std::size_t i = 0; i < keys.size(); ++i) row.emplace(keys[i], cells.at(i));
    check_row(row);
  }
}

}  // namespace
}  // namespace connectk
