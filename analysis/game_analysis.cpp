#include "analysis/game_analysis.hpp"

#include <algorithm>

namespace connectk::analysis {
namespace {

Outcome ending_for(Player seat, Result result) {
  if (result == Result::draw) return Outcome::draw;
  return result == win_for(seat) ? Outcome::win : Outcome::loss;
}

}  // namespace

GameAnalysis::GameAnalysis(const GameRecord& record, const Judgement& judgement) {
  int ply = record.opening_plies;
  for (const Bounds bounds : judgement.positions) {
    values.push_back(seen_by(Player::first, player_at(ply++), bounds));
  }
  for (const Player seat : {Player::first, Player::second}) {
    Score most = seen_by(seat, Player::first, values.front()).lower;
    for (const Bounds value : values) {
      most = std::max(most, seen_by(seat, Player::first, value).lower);
    }
    ending[index_of(seat)] = ending_for(seat, record.result);
    best[index_of(seat)] = most.outcome();
  }

  // A forfeit that went against the board decided the game itself.
  if (values.back().outcome() != ending[index_of(Player::first)]) return;
  int move = static_cast<int>(judgement.moves.size()) - 1;
  while (move >= 0 && judgement.moves[move].kept_result()) --move;
  if (move >= 0 && judgement.moves[move].changed_result()) deciding = move;
}

}  // namespace connectk::analysis
