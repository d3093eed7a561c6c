// What a tournament's games add up to. Every figure is finite, and every interval has a width.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace connectk {

// In Elo points, with its 95% interval.
struct Rating {
  double elo = 0;
  double low = 0;
  double high = 0;
};

struct Tally {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;

  std::int64_t games() const { return wins + draws + losses; }
  double points() const { return static_cast<double>(wins) + static_cast<double>(draws) / 2; }
};

struct Standing {
  std::string name;
  Rating rating;  // Against the average agent.
  Tally total;
  std::vector<Tally> against;  // Each agent, in the order of the standings.
  std::int64_t forfeits = 0;
  // How sure it is, from 0 to 1, that this agent is stronger than the next in the standings.
  std::optional<double> above_next;
};

struct Standings {
  std::vector<Standing> agents;  // Those that have played, the highest rated first.
  Rating first_move;             // What moving first is worth.
  std::int64_t games = 0;
  std::int64_t distinct_games = 0;
  std::int64_t rated_games = 0;    // All but the replays of deterministic agents.
  std::vector<std::string> notes;  // What a reader must know to trust the ratings.
};

}  // namespace connectk
