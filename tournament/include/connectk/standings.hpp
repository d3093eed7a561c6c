// What a tournament's games add up to. Every figure is finite, and every interval but the anchor's
// has a width. Text that is "for people" may be worded otherwise in a later release.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace connectk {

// In Elo points, to a tenth, with its 95% interval.
struct Rating {
  double elo = 0;
  double low = 0;
  double high = 0;
};

// Of games, for one agent.
struct Tally {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;

  std::int64_t games() const { return wins + draws + losses; }
  double points() const { return static_cast<double>(wins) + static_cast<double>(draws) / 2; }
};

// What places an agent in a format that ratings do not decide.
struct Placing {
  std::optional<double> points;    // Swiss: 1 for a match won or a bye, a half for a level match.
  std::optional<double> buchholz;  // Swiss: the points of its opponents.
  std::optional<int> rounds_won;   // Knockout, counting a bye.
};

// A sequential test of the first agent's lead over the second: elo0 (H0) against elo1 (H1).
struct SprtState {
  std::string model;  // "normalized" or "logistic".
  double elo0 = 0;
  double elo1 = 0;
  double llr = 0;  // The log-likelihood ratio, which decides the test at either bound.
  double lower_bound = 0;
  double upper_bound = 0;
  std::array<std::int64_t, 5> pairs{};  // Pairs of games, by the first agent's half points.
  std::optional<int> accepted;          // 0 for H0 or 1 for H1, once the test is decided.
};

// One agent's row.
struct Standing {
  std::string name;
  Rating rating;  // Against the anchor, or else the average agent.
  Tally total;
  std::vector<Tally> against;  // Each agent, in the order of the standings.
  std::int64_t forfeits = 0;   // Among its losses.
  // The likelihood of superiority: how sure it is, from 0 to 1, that this agent is stronger than
  // the next in the standings, and than each. Nothing against itself, or where no games link the
  // two.
  std::optional<double> above_next;
  std::vector<std::optional<double>> above;
  Placing placing;
  // Its lead over the next in the standings. Nothing where no games link the two.
  std::optional<Rating> gap;
  bool gap_from_prior = false;  // One side of that gap never took a point from the other.
};

struct Standings {
  std::vector<Standing> agents;  // Those that have played, by rating or else by placing.
  Rating first_move;             // What moving first is worth.
  std::int64_t games = 0;
  std::int64_t distinct_games = 0;    // That differ in their seats, moves or result.
  std::int64_t rated_games = 0;       // All but the replays of deterministic agents.
  std::vector<std::string> notes;     // For people: what they must know to trust the ratings.
  std::string verdict;                // For people: who won, or how an SPRT stands. May be empty.
  std::optional<SprtState> sprt;      // If the config has one.
  std::optional<std::string> anchor;  // The agent that is rated 0.
  std::map<std::string, std::string> left_out;  // By name, why an agent did not load.
};

}  // namespace connectk
