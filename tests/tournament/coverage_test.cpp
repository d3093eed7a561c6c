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

void check_coverage(Field field, std::initializer_list<int> lengths, int events) {
  const std::vector<Rating> truth = field.long_run();
  for (const Format* format :
       {&round_robin_format, &gauntlet_format, &swiss_format, &knockout_format}) {
    for (const int games : lengths) {
      for (const Source& source :
           {Source{"own", 500}, Source{"shared", 500, true}, Source{"one", 1}, Source{"two", 2},
            Source{"five", 5}, Source{"one ply", 4, false, 1}}) {
        const Rules rules{.format = format,
                          .players = field.players(),
                          .games = games,
                          .shared_openings = source.shared};
        double held = 0;
        double rated = 0;
        double margins = 0;
        for (int seed = 0; seed < events; ++seed) {
          for (const Standing& row :
               field.play(rules, source.plies, source.openings, seed).agents) {
            const double elo = truth[std::stoi(row.name)].elo;
            held += row.rating.low <= elo && elo <= row.rating.high ? 1 : 0;
            margins += (row.rating.high - row.rating.low) / 2;
            ++rated;
          }
        }
        const double margin = margins / rated;
        const std::size_t agents = truth.size();
        CAPTURE(agents, format->name, games, source.name, margin);
        CHECK(held / rated >= 0.9);
        // Width alone would pass the first check.
        if (format == &round_robin_format && source.openings > 5 && !source.shared &&
            agents == 40) {
          CHECK(margin < 120);
        }
      }
    }
  }
}

TEST_CASE("intervals hold the ratings of a long run, in every format") {
  check_coverage(Field(40, {4, 5}), {2}, 20);
}

TEST_CASE("intervals hold in other fields and longer events", "[.coverage]") {
  check_coverage(Field(40, {4, 5}), {2, 4, 20}, 100);
  check_coverage(Field(6, {1, 2, 3, 4, 5, 6}), {2, 4, 20}, 100);
  check_coverage(Field(24, {1, 3, 5}), {2, 4, 20}, 100);
}

}  // namespace
}  // namespace connectk
