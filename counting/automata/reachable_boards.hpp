// The boards that alternating play reaches if nobody ever wins, as a reduced decision diagram. A
// node asks what is in one cell, and stands for a set of ways to fill the rest of the board.
#pragma once

#include <array>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include <connectk/shape.hpp>

#include "counting/automata/budget.hpp"
#include "counting/automata/interner.hpp"

namespace connectk::counting {

// After the last column, a node is a set of these: who began, and whose turn it is.
enum Turns : std::uint8_t {
  x_began_x_moves = 1,
  x_began_o_moves = 2,
  o_began_x_moves = 4,
  o_began_o_moves = 8,
};

class ReachableBoards {
 public:
  // 0 is the empty set.
  using Node = std::uint32_t;

  ReachableBoards(Shape shape, Budget& budget);

  Node root() const { return root_; }

  // An empty cell ends its column, so that branch leads to the bottom of the next.
  Node if_empty(Node node) const { return nodes_[node][0]; }
  Node if_x(Node node) const { return nodes_[node][1]; }
  Node if_o(Node node) const { return nodes_[node][2]; }

  // Of nodes for the same cell.
  Node both(Node a, Node b);

  // Keeps the boards on which it is X's turn, or O's, and gives the turn to the other.
  Node after_x(Node node);
  Node after_o(Node node);

 private:
  enum Operation : std::uint8_t { intersection, unite, move_x, move_o, closure };
  using Triple = std::array<std::uint32_t, 3>;

  static constexpr Node leaves = 16;

  Node make(Node empty, Node x, Node o);
  Node either(Node a, Node b);
  Node saturate(Node node, int row);

  template <class Compute>
  Node remembered(Operation operation, Node a, std::uint32_t b, Compute compute);

  int height_;
  Budget& budget_;
  Interner<Triple> nodes_;
  Interner<Triple> calls_;
  std::pmr::vector<Node> results_;  // By call.
  Node root_ = 0;
};

}  // namespace connectk::counting
