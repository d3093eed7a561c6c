#include "tournament/referee/worst_moves.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>

namespace connectk {
namespace {

// The lowest is the worst: the plies to the end that was overlooked, and the change of outcome. The
// game's id and the ply only break ties.
using MistakeRank = std::tuple<int, int, std::int64_t, int>;

MistakeRank rank_mistake(const analysis::Verdict& verdict, Shape shape, std::int64_t id, int ply) {
  const Score had = verdict.before.lower;
  const Score left = verdict.after.upper;
  const int end =
      std::min(had.last_move(player_at(ply), shape), left.last_move(player_at(ply), shape));
  return {end - ply, static_cast<int>(left.outcome()) - static_cast<int>(had.outcome()), id, ply};
}

// Each column's discs from the bottom up, which is the same for any order of the moves.
std::vector<std::pair<int, Player>> discs_before(const WorstMove& move) {
  std::vector<std::pair<int, Player>> discs;
  discs.reserve(move.ply);
  for (int ply = 0; ply < move.ply; ++ply) {
    discs.emplace_back(move.game.moves[ply].index(), player_at(ply));
  }
  std::ranges::stable_sort(discs, {}, &std::pair<int, Player>::first);
  return discs;
}

bool same_mistake(const WorstMove& one, const WorstMove& other) {
  return one.ply == other.ply && one.game.moves[one.ply] == other.game.moves[other.ply] &&
         discs_before(one) == discs_before(other);
}

}  // namespace

void WorstMoves::add(const GameRecord& game, const analysis::Judgement& judgement, Shape shape,
                     Player seat) {
  const auto rank_of = [&](const WorstMove& move) {
    return rank_mistake(move.verdict, shape, move.game.id, move.ply);
  };
  std::optional<MistakeRank> worst;
  for (int ply = game.opening_plies; const analysis::Verdict& verdict : judgement.moves) {
    if (player_at(ply) == seat && verdict.changed_result()) {
      const MistakeRank rank = rank_mistake(verdict, shape, game.id, ply);
      worst = std::min(worst.value_or(rank), rank);
    }
    ++ply;
  }
  if (!worst || (moves_.size() == kept && *worst > rank_of(moves_.back()))) return;

  const int ply = std::get<3>(*worst);
  WorstMove move{game, ply, judgement.moves[ply - game.opening_plies]};
  const auto twin =
      std::ranges::find_if(moves_, [&](const WorstMove& held) { return same_mistake(held, move); });
  if (twin != moves_.end()) {
    if (rank_of(*twin) < *worst) return;
    moves_.erase(twin);
  }
  moves_.insert(std::ranges::upper_bound(moves_, *worst, {}, rank_of), std::move(move));
  if (moves_.size() > kept) moves_.pop_back();
}

}  // namespace connectk
