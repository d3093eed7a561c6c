// Proofs that look a move or two ahead. They hold for every width, height and k. In each, the side
// to move has no win at once.
#pragma once

#include <algorithm>
#include <optional>

#include "solver/search/node.hpp"

namespace connectk::solver {

// The answer to "does the side to move score at least this target?". If it does, the proof is its
// own. If not, the proof is the other side's, with a bound of 1 - target or more.
template <class S>
struct Answer {
  bool reached = false;
  typename S::Proof proof;
};

// The mover's proof, from its proof for the position after the move: what the move brings with it
// is no longer needed.
template <class S>
Answer<S> reached_by(const S& traits, int bit, const typename S::Proof& after) {
  return {true, {after.bound, after.need & ~traits.facts.cell(bit).gained}};
}

// Completes a proof against the `safe` moves into one against all of them. In a position with other
// discs the mover must still have no win at once, so the ripe lines must be blocked; and each
// unsafe move must still lose, so the threats that punish them must be there.
template <class S>
typename S::Proof against_all_moves(const S& traits, const Node<S>& node, typename S::Board safe,
                                    typename S::Proof proof) {
  using Board = typename S::Board;
  proof.need |= traits.facts.ripe_lines(node.surface());
  const auto use_threat = [&](int bit) {
    proof.need |= traits.facts.behind_threat(bit, node.theirs(), node.their_facts, proof.need);
  };
  const Board playable = node.position.playable();
  Board unpunished = playable ^ safe;
  for (Board open = playable & node.their_threats; open.any() && unpunished.any();
       open = open.without_lowest()) {
    use_threat(open.lowest());
    unpunished &= Board::single(open.lowest());
  }
  (unpunished << 1).for_each(use_threat);
  return proof;
}

// The proof against a mover who has no safe move.
template <class S>
typename S::Proof win_next_move(const S& traits, const Node<S>& node) {
  return against_all_moves(traits, node, {}, {traits.win_on_move(node.ply() + 2), {}});
}

// The answer, if it is too late in the game for the target to be in doubt.
template <class S>
std::optional<Answer<S>> answer_by_move_count(const S& traits, const Node<S>& node,
                                              typename S::Board safe, int target) {
  // The mover's best is to win with the move after this one.
  if (const int best = std::max(0, traits.win_on_move(node.ply() + 3)); best < target) {
    return Answer<S>{false, {-best, traits.facts.ripe_lines(node.surface())}};
  }
  // After any safe move, the same goes for the opponent.
  if (const int worst = -std::max(0, traits.win_on_move(node.ply() + 4)); worst >= target) {
    const auto surface = node.surface() + S::Board::single(safe.lowest());
    return reached_by(traits, safe.lowest(), {worst, traits.facts.ripe_lines(surface)});
  }
  return std::nullopt;
}

// The answer, if the side that would have to win has no line left.
template <class S>
std::optional<Answer<S>> answer_by_blocked_lines(const S& traits, const Node<S>& node, int target) {
  const bool draw_will_do = target <= 0;
  const auto& lines = traits.facts.all_lines();
  if (!(draw_will_do ? node.own_facts : node.their_facts).contains(lines)) return std::nullopt;
  return Answer<S>{draw_will_do, {0, lines}};
}

}  // namespace connectk::solver
