#include "analysis/game_analysis.hpp"

#include <algorithm>

namespace connectk::analysis {

GameAnalysis::GameAnalysis(const Judgement& judgement, int first_ply, Result result)
    : result_(result) {
  for (int ply = first_ply; const Bounds bounds : judgement.positions) {
    values_.push_back(seen_by(Player::first, player_at(ply++), bounds));
  }
  // The last mistake decides, unless a later move is not proven sound.
  for (int move = 0; const Verdict& verdict : judgement.moves) {
    if (!verdict.kept_result()) deciding_.reset();
    if (verdict.changed_result()) deciding_ = mistakes_.emplace_back(move);
    ++move;
  }
  // A forfeit that went against the board decided the game itself.
  if (result != Result::open && values_.back().outcome() != ending(Player::first))
    deciding_.reset();
}

std::optional<Outcome> GameAnalysis::start(Player player) const {
  return seen_by(player, Player::first, values_.front()).outcome();
}

Outcome GameAnalysis::best(Player player) const {
  const auto assured = [&](Bounds value) { return seen_by(player, Player::first, value).lower; };
  return assured(std::ranges::max(values_, {}, assured)).outcome();
}

std::optional<Outcome> GameAnalysis::ending(Player player) const {
  if (result_ == Result::open) return std::nullopt;
  if (result_ == Result::draw) return Outcome::draw;
  return result_ == win_for(player) ? Outcome::win : Outcome::loss;
}

}  // namespace connectk::analysis
