// Allis's baseinverse: of two playable cells, the player who has just moved can always get one.
#pragma once

#include "solver/search/node.hpp"

namespace connectk::solver {

// Pairs those of the playable `cells` that share one of the mover's open, `unanswered` lines, and
// takes the lines through both out of that set. Returns the cells that it paired.
template <class S>
typename S::Board pair_up(const S& traits, const Node<S>& node, typename S::Board cells,
                          typename S::Facts& unanswered) {
  using Board = typename S::Board;
  Board paired;
  while (cells.several()) {
    const int bit = cells.lowest();
    const auto& through = traits.facts.cell(bit).through;
    const auto dangers = through & unanswered & ~node.their_facts;
    cells = cells.without_lowest();
    if (dangers.none()) continue;
    for (Board others = cells; others.any(); others = others.without_lowest()) {
      const int other = others.lowest();
      if ((dangers & traits.facts.cell(other).through).none()) continue;
      unanswered &= ~(through & traits.facts.cell(other).through);
      cells ^= Board::single(other);
      paired |= Board::single(bit) | Board::single(other);
      break;
    }
  }
  return paired;
}

}  // namespace connectk::solver
