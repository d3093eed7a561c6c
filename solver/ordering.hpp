// Which move to search first. No ordering can change a score, only the time that it takes.
#pragma once

#include <cstdlib>

#include "solver/node.hpp"

namespace connectk::solver {

// Higher is sooner. `child` is the node after the move at `bit`.
template <class S>
int rank_by_threats(const S& space, const Node<S>& node, const Node<S>& child, int bit) {
  using Board = typename S::Board;
  // A threat just above one of the opponent's can never be played.
  const Board made = child.their_threats & ~node.own_threats & ~(child.own_threats << 1);
  const bool uncovers_own_threat = node.own_threats.test(bit + 1);
  const auto one_sided_lines = space.facts.cell(bit).through & (node.own_facts ^ node.their_facts);
  const int off_centre = std::abs(2 * space.column_of(bit) + 1 - space.geometry.width());
  return 100 * made.count() - (uncovers_own_threat ? 200 : 0) + 10 * one_sided_lines.count() -
         off_centre;
}

}  // namespace connectk::solver
