#include "counting/automata/reachable_boards.hpp"

#include <algorithm>

namespace connectk::counting {

ReachableBoards::ReachableBoards(Shape shape, Budget& budget)
    : height_(shape.height()), budget_(budget), nodes_(budget), calls_(budget), results_(&budget) {
  // The leaves keep their numbers free, and the empty set has empty branches.
  for (Node leaf = 0; leaf < leaves; ++leaf) nodes_.intern({-leaf, 0, 0});
  Node empty_board = x_began_x_moves | o_began_o_moves;
  for (int column = 0; column < shape.width(); ++column) empty_board = make(empty_board, 0, 0);
  root_ = saturate(empty_board, 0);
}

ReachableBoards::Node ReachableBoards::make(Node empty, Node x, Node o) {
  return nodes_.intern({empty, x, o});
}

template <class Compute>
ReachableBoards::Node ReachableBoards::remembered(Operation operation, Node a, std::uint32_t b,
                                                  Compute compute) {
  const std::uint32_t call = calls_.intern({operation, a, b});
  if (call < results_.size()) return results_[call];
  budget_.check();
  results_.push_back(0);
  const Node result = compute();
  return results_[call] = result;
}

ReachableBoards::Node ReachableBoards::both(Node a, Node b) {
  if (a > b) std::swap(a, b);
  if (a == b || a == 0) return a;
  if (b < leaves) return a & b;
  return remembered(intersection, a, b, [&] {
    return make(both(if_empty(a), if_empty(b)), both(if_x(a), if_x(b)), both(if_o(a), if_o(b)));
  });
}

ReachableBoards::Node ReachableBoards::either(Node a, Node b) {
  if (a > b) std::swap(a, b);
  if (a == b || a == 0) return b;
  if (b < leaves) return a | b;
  return remembered(unite, a, b, [&] {
    return make(either(if_empty(a), if_empty(b)), either(if_x(a), if_x(b)),
                either(if_o(a), if_o(b)));
  });
}

ReachableBoards::Node ReachableBoards::after_x(Node node) {
  if (node < leaves) return (node & (x_began_x_moves | o_began_x_moves)) << 1;
  return remembered(move_x, node, 0, [&] {
    return make(after_x(if_empty(node)), after_x(if_x(node)), after_x(if_o(node)));
  });
}

ReachableBoards::Node ReachableBoards::after_o(Node node) {
  if (node < leaves) return (node & (x_began_o_moves | o_began_o_moves)) >> 1;
  return remembered(move_o, node, 0, [&] {
    return make(after_o(if_empty(node)), after_o(if_x(node)), after_o(if_o(node)));
  });
}

// Closes a set under all moves from this cell on: Ciardo's saturation. A disc that is dropped here
// takes boards from the empty branch to its own, and never back, so one pass is enough.
ReachableBoards::Node ReachableBoards::saturate(Node node, int row) {
  if (node < leaves) return node;
  return remembered(closure, node, row, [&] {
    const Node without = saturate(if_empty(node), 0);
    const bool is_top = row + 1 == height_;
    const auto with = [&](Node had, Node dropped) {
      return saturate(either(had, is_top ? dropped : make(dropped, 0, 0)), is_top ? 0 : row + 1);
    };
    return make(without, with(if_x(node), after_x(without)), with(if_o(node), after_o(without)));
  });
}

}  // namespace connectk::counting
