// What schedules and ratings need of the finished games, in 16 bytes each. Games are held by index,
// so nothing that is derived from them depends on the order in which they finished.
#pragma once

#include <cstdint>
#include <vector>

#include <connectk/game.hpp>

#include "core/game_record.hpp"

namespace connectk {

// From 0; a game's id in a file is one more. Games 2n and 2n + 1 are a pair: the same two agents
// and the same opening, with the seats changed.
using GameIndex = std::int64_t;

inline constexpr int max_agents = 500;
inline constexpr GameIndex max_games = 20'000'000;

struct GameSummary {
  std::uint64_t fingerprint = 0;  // Of the seats, the moves and the result.
  std::uint16_t first = 0;
  std::uint16_t second = 0;
  Result result = Result::open;  // Open while the game is still to be played.
  Reason reason = Reason::none;
  // A hash of the opening's moves, or 0 for the empty board. Two openings that it confuses are only
  // treated with needless caution.
  std::uint16_t opening = 0;

  bool played() const { return result != Result::open; }

  friend bool operator==(const GameSummary&, const GameSummary&) = default;
};

GameSummary summary_of(const GameRecord& record, int first, int second);

class Results {
 public:
  // The game is finished and not here yet; `first` and `second` are its agents' numbers.
  void add(const GameRecord& record, int first, int second);

  GameSummary operator[](GameIndex index) const {
    return index < end() ? games_[index] : GameSummary();
  }

  // No game from here on was played.
  GameIndex end() const { return std::ssize(games_); }
  std::int64_t played() const { return played_; }

 private:
  std::vector<GameSummary> games_;
  std::int64_t played_ = 0;
};

}  // namespace connectk
