// What a judgement says of a game as a whole: who was winning when, the mistakes, and the one that
// decided. The coach's review and the referee both go by it. Only what is proven is told.
#pragma once

#include <optional>
#include <vector>

#include <connectk/game.hpp>

#include "analysis/judge.hpp"

namespace connectk::analysis {

class GameAnalysis {
 public:
  // The judgement is of the moves from `first_ply` on. The result may be open, or a forfeit's.
  GameAnalysis(const Judgement& judgement, int first_ply, Result result);

  // For the first player: before the judged moves, then after each.
  const std::vector<Bounds>& values() const { return values_; }

  // Among the judged moves: those that changed the result, and the one after which it stood.
  const std::vector<int>& mistakes() const { return mistakes_; }
  std::optional<int> deciding() const { return deciding_; }

  // What the first position was worth to a player, the best that was ever in hand, and the end.
  std::optional<Outcome> start(Player player) const;
  Outcome best(Player player) const;
  std::optional<Outcome> ending(Player player) const;

  bool threw_win(Player player) const {
    return best(player) == Outcome::win && ending(player).value_or(Outcome::win) != Outcome::win;
  }
  bool lost_draw(Player player) const {
    return best(player) == Outcome::draw && ending(player) == Outcome::loss;
  }

 private:
  Result result_;
  std::vector<Bounds> values_;
  std::vector<int> mistakes_;
  std::optional<int> deciding_;
};

// A value for one player as the value for another, who may be the same.
template <class Value>
Value seen_by(Player viewer, Player owner, const Value& value) {
  return viewer == owner ? value : -value;
}

}  // namespace connectk::analysis
