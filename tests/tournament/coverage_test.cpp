// Whether intervals hold the ratings of a long run, with real deterministic agents. Simulated
// results cannot show it, since they do not depend on the opening.
#include <map>
#include <memory>
#include <tuple>

#include <connectk/registry.hpp>

#include "tests/support/catch.hpp"
#include "tournament/config/openings.hpp"
#include "tournament/stats/ratings.hpp"
#include "tournament/stats/standings.hpp"

namespace connectk {
namespace {

constexpr int usual_plies = 4;

// Agents of `alphabeta` that take the depths in turn. A game is played once, and then remembered.
class Field {
 public:
  Field(int agents, std::vector<int> depths) : depths_(std::move(depths)) {
    for (int i = 0; i < agents; ++i) players_.push_back({std::to_string(i)});
  }

  const std::vector<PlayerRecord>& players() const { return players_; }

  Standings play(const Rules& rules, int plies, int most_openings, std::uint64_t seed) {
    const std::unique_ptr<Schedule> schedule = make_schedule(rules);
    const Openings openings = Openings::random(Shape(), plies, 1, seed, {.spread = most_openings});
    Results results;
    for (GameIndex end = 0; (end = schedule->plan_stage(results)) > results.end();) {
      while (results.end() < end) {
        const auto [first, second, opening] = schedule->fixture(results.end());
        GameRecord record = game(first, second, openings[opening]);
        record.id = results.end() + 1;
        results.add(record, first, second);
      }
    }
    return compute_standings(players_, results, schedule->ruling());
  }

  // Those of a round robin from every opening there is.
  std::vector<Rating> long_run() {
    const Openings all = Openings::random(Shape(), usual_plies, 1000, 1);
    std::map<std::pair<int, int>, PairCounts> by_depths;
    Meetings meetings;
    for (int one = 0; one < std::ssize(players_); ++one) {
      for (int other = one + 1; other < std::ssize(players_); ++other) {
        const auto [entry, fresh] = by_depths.try_emplace({depth_of(one), depth_of(other)});
        for (int i = 0; fresh && i < all.size(); ++i) {
          ++entry->second(game(one, other, all[i]).result, game(other, one, all[i]).result);
        }
        meetings[{one, other}] = entry->second;
      }
    }
    return fit_ratings(static_cast<int>(players_.size()), meetings).agents;
  }

 private:
  int depth_of(int agent) const { return depths_[agent % depths_.size()]; }

  Agent& agent_at(int seat, int depth) {
    std::unique_ptr<Agent>& agent = agents_[{seat, depth}];
    if (!agent) {
      const AgentSpec spec = parse_agent_spec("alphabeta:depth=" + std::to_string(depth));
      agent = AgentRegistry().make(spec, Shape());
    }
    agent->start_game(0);
    return *agent;
  }

  // An opening stands for its mirror image and its other orders of moves, which keeps games few.
  const GameRecord& game(int first, int second, std::span<const Column> opening) {
    Game game{Shape()};
    for (const Column column : opening) game.play(column);
    GameRecord& record = games_[{depth_of(first), depth_of(second), hash_of_position(game)}];
    if (record.result != Result::open) return record;
    record.opening_plies = game.ply();
    const std::array seats{&agent_at(0, depth_of(first)), &agent_at(1, depth_of(second))};
    while (!game.over()) game.play(seats[game.ply() % 2]->choose(game, {}).column);
    record.moves.assign(game.moves().begin(), game.moves().end());
    record.result = game.result();
    return record;
  }

  std::vector<int> depths_;
  std::vector<PlayerRecord> players_;
  std::map<std::pair<int, int>, std::unique_ptr<Agent>> agents_;
  std::map<std::tuple<int, int, std::uint64_t>, GameRecord> games_;
};

struct Source {
  const char* name;
  int openings;
  bool shared = false;
  int plies = usual_plies;
};

Rules rules_of(const Format* format, const Field& field, int games, const Source& source) {
  Rules rules{.format = format,
              .players = field.players(),
              .games = games,
              .shared_openings = source.shared};
  if (format != &ladder_format) return rules;
  // Half of the agents join later.
  for (const int agents : {rules.agents() / 2, rules.agents()}) {
    LadderStep& step = rules.steps.emplace_back(LadderStep{.games = games});
    for (int agent = 0; agent < agents; ++agent) step.agents.push_back(agent);
  }
  return rules;
}

struct Coverage {
  double held = 0;    // The share of the agents' intervals that hold the truth.
  double gaps = 0;    // The same for each row's gap to the next.
  double margin = 0;  // Half of an agent's interval, on average.
};

Coverage measure(Field& field, const std::vector<Rating>& truth, const Rules& rules,
                 const Source& source, int events) {
  const auto elo_of = [&](const Standing& row) { return truth[std::stoi(row.name)].elo; };
  const auto holds = [](const Rating& rating, double elo) {
    return rating.low <= elo && elo <= rating.high ? 1 : 0;
  };
  Coverage sum;
  double rated = 0;
  double gaps = 0;
  for (int seed = 0; seed < events; ++seed) {
    const std::vector<Standing> rows =
        field.play(rules, source.plies, source.openings, seed).agents;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      sum.held += holds(rows[i].rating, elo_of(rows[i]));
      sum.margin += (rows[i].rating.high - rows[i].rating.low) / 2;
      ++rated;
      if (const std::optional<Rating> gap = rows[i].gap) {
        sum.gaps += holds(*gap, elo_of(rows[i]) - elo_of(rows[i + 1]));
        ++gaps;
      }
    }
  }
  return {sum.held / rated, sum.gaps / gaps, sum.margin / rated};
}

void check_coverage(Field field, std::initializer_list<int> lengths, int events) {
  const std::vector<Rating> truth = field.long_run();
  for (const Format* format :
       {&swiss_format, &knockout_format, &gauntlet_format, &round_robin_format, &ladder_format}) {
    for (const int games : lengths) {
      for (const Source& source :
           {Source{"own", 500}, Source{"shared", 500, true}, Source{"one", 1}, Source{"two", 2},
            Source{"five", 5}, Source{"no ply", 1, false, 0}, Source{"one ply", 4, false, 1},
            Source{"two plies", 25, false, 2}}) {
        if (format == &ladder_format && source.shared) continue;
        const auto [held, gaps, margin] =
            measure(field, truth, rules_of(format, field, games, source), source, events);
        const std::size_t agents = truth.size();
        CAPTURE(agents, format->name, games, source.name, margin, gaps);
        CHECK(held >= 0.9);
        // Width alone would pass the first check.
        if (format == &round_robin_format && source.openings == 500 && !source.shared &&
            agents == 40) {
          CHECK(margin < 60);
        }
      }
    }
  }
}

TEST_CASE("intervals hold the ratings of a long run, in every format") {
  check_coverage(Field(40, {4, 5}), {2}, 20);
}

// With few openings all intervals of an event hold or miss together, so it takes many events.
TEST_CASE("intervals hold in longer events", "[.coverage]") {
  check_coverage(Field(40, {4, 5}), {4, 20}, 100);
}

TEST_CASE("intervals hold in other fields", "[.coverage]") {
  check_coverage(Field(6, {1, 2, 3, 4, 5, 6}), {2, 20}, 100);
  check_coverage(Field(24, {1, 3, 5}), {2, 20}, 100);
}

}  // namespace
}  // namespace connectk
