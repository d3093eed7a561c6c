// One agent's plainest mistakes in an event: at most one a game, and each position and move once,
// however often the agent repeated it. They do not depend on the order of the games.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "analysis/judge.hpp"
#include "core/game_record.hpp"

namespace connectk {

struct WorstMove {
  GameRecord game;
  int ply = 0;  // So many moves came before it.
  analysis::Verdict verdict;
};

class WorstMoves {
 public:
  static constexpr std::size_t kept = 6;

  // The agent had this seat. The judgement is of the moves after the opening.
  void add(const GameRecord& game, const analysis::Judgement& judgement, Shape shape, Player seat);

  // First those that missed the nearest win, or allowed the nearest loss. The fall of the score
  // would put early moves first, whose fault only a solver can see.
  std::span<const WorstMove> moves() const { return moves_; }

 private:
  std::vector<WorstMove> moves_;
};

}  // namespace connectk
