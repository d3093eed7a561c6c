// Freezing a column. The player who has just moved (the prover) commits to answering on top in one
// column that has an even number of empty cells. That costs no turn, so the column can be filled at
// once: the opponent gets its discs there in advance, and the prover's cells become neutral, since
// it cannot count on them in time. What the prover achieves after that, it achieves in the real
// position, no later; and one proof serves every second height of the column.
//
// It holds for every width, height and k, with two limits. A loss could come sooner than in the
// frozen position. And a draw holds only for the player who fills the last cell, since the other
// would then have to move first in the column.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "solver/search/node.hpp"

namespace connectk::solver {

// Fills a column from its playable cell `bit` up, which must be an even number of cells.
template <class S>
Node<S> with_column_frozen(const S& traits, Node<S> node, int bit) {
  using Board = typename S::Board;
  for (const int top = bit + traits.cells_above(bit); bit < top; bit += 2) {
    node.position.play(Board::single(bit));
    node.position.play(Board::single(bit + 1));
    node.neutral |= Board::single(bit + 1);
    node.own_facts |= traits.facts.cell(bit).gained | traits.facts.cell(bit + 1).through;
    node.their_facts |= traits.facts.cell(bit + 1).through;
  }
  node.own_threats = node.position.threats_of(node.own());
  node.their_threats &= node.position.empty();
  return node;
}

// Freezes the column that changes least, for a proof of at least `least`. Gives nothing
// unless the mover then has free cells, and no win at once.
template <class S>
std::optional<Node<S>> freeze(const S& traits, const Node<S>& node, int least) {
  using Board = typename S::Board;
  const int empty = traits.geometry.cells() - node.ply();
  if (least < empty % 2) return std::nullopt;  // The two limits.

  // The opponent must not be given a line. A prover who needs a win had better keep its threats.
  const Board spoiling =
      (node.own_threats & ~traits.top_rows) | (least > 0 ? node.their_threats : Board());
  std::optional<int> best;
  int fewest = std::numeric_limits<int>::max();
  (node.position.playable() & ~traits.top_rows).for_each([&](int bit) {
    // The search takes only a target that is still in doubt.
    const int ply = node.ply() + traits.cells_above(bit) + 1;
    if (traits.win_on_move(ply + 4) < std::max(least, 1)) return;
    if ((spoiling & traits.geometry.cells_in(Column(traits.column_of(bit)))).any()) return;
    const auto& cell = traits.facts.cell(bit);
    const auto helped = (cell.through | cell.even_above) & ~cell.odd_above & ~node.their_facts;
    const auto given_up = (cell.through | cell.above()) & node.their_facts & ~node.own_facts;
    // A line that the opponent has begun counts twice.
    const int lines =
        helped.count() + (helped & node.own_facts).count() + (least > 0 ? given_up.count() : 0);
    if (lines < fewest) {
      fewest = lines;
      best = bit;
    }
  });
  if (!best) return std::nullopt;
  const Node<S> frozen = with_column_frozen(traits, node, *best);
  if ((frozen.own_threats & frozen.position.playable()).any()) return std::nullopt;
  return frozen;
}

// The prover's proof for `node`, from its proof for `frozen`. The neutral cells block their lines
// for free. Any other line that the filling closed must be blocked already.
template <class S>
typename S::Proof thaw(const S& traits, const Node<S>& node, const Node<S>& frozen,
                       typename S::Proof proof) {
  typename S::Facts unfilled;
  typename S::Facts conceded;
  typename S::Facts answered;
  frozen.position.playable().for_each([&](int bit) {
    unfilled |= traits.facts.cell(bit).through | traits.facts.cell(bit).above();
  });
  (node.position.empty() ^ frozen.position.empty()).for_each([&](int bit) {
    (frozen.neutral.test(bit) ? answered : conceded) |= traits.facts.cell(bit).through;
  });
  proof.need = (proof.need | (conceded & ~unfilled)) & ~answered;
  proof.need |= traits.facts.ripe_lines(node.surface());
  return proof;
}

}  // namespace connectk::solver
