// What a judgement says of one tournament game as a whole. Only what is proven is told.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "analysis/judge.hpp"
#include "core/game_record.hpp"

namespace connectk::analysis {

struct GameAnalysis {
  // `judgement` is of the moves after the opening.
  GameAnalysis(const GameRecord& record, const Judgement& judgement);

  // For the first player: after the opening, then after each further move.
  std::vector<Bounds> values;
  // By seat: how the game ended, and the best outcome that was ever in hand.
  std::array<Outcome, 2> ending{};
  std::array<Outcome, 2> best{};
  // Among the judgement's moves: the mistake after which the result stood.
  std::optional<int> deciding;

  bool threw_win(Player seat) const {
    return best[index_of(seat)] == Outcome::win && ending[index_of(seat)] != Outcome::win;
  }
  bool lost_draw(Player seat) const {
    return best[index_of(seat)] == Outcome::draw && ending[index_of(seat)] == Outcome::loss;
  }
};

// Bounds for one player as bounds for another, who may be the same.
inline Bounds seen_by(Player viewer, Player owner, Bounds bounds) {
  return viewer == owner ? bounds : -bounds;
}

}  // namespace connectk::analysis
