// The tree of a Monte Carlo search, which knows nothing of boards. Beside its tally of playouts,
// each node has proven bounds on its score, after Cazenave and Saffidine. Only safe moves are in
// it. It never outgrows its memory: when that is full, leaves stay leaves.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <connectk/agent.hpp>

#include "agents/search/budget.hpp"
#include "agents/search/move_order.hpp"

namespace connectk {

class Tree {
 public:
  Tree(Shape shape, double exploration, std::uint64_t memory);

  void clear();

  // Makes the game's position the root, and keeps what is known below it if time allows.
  void move_to(const Game& game, const Budget& budget);

  // Whether more playouts could still change the choice.
  bool open() const;
  Choice best() const;

  // A walk starts at the root, descends to a leaf or a proven outcome, and ends in back_up().
  void start_walk() { path_.assign(1, 0); }
  std::optional<Column> descend();
  int depth() const { return static_cast<int>(path_.size()) - 1; }

  // These speak of the walk's last node, and outcomes are for the side to move there.
  std::optional<Outcome> proven_outcome() const { return nodes_[path_.back()].outcome(); }
  bool at_leaf() const { return nodes_[path_.back()].children == 0; }
  bool worth_expanding() const;
  void expand(const MoveOrder& safe_moves);
  void back_up(double result);  // From -1, a loss, to 1, a win.

 private:
  struct Node {
    double mean = 0;  // Of the results, for the player who moved here.
    std::uint32_t visits = 0;
    std::uint32_t first_child = 0;
    std::uint16_t prior = 0;    // Its due of the parent's visits until results say more.
    std::int16_t at_least = 0;  // The score of the side to move.
    std::int16_t at_most = 0;
    std::uint8_t children = 0;
    std::uint8_t column = 0;

    std::optional<Outcome> outcome() const;
  };

  std::span<const Node> children_of(const Node& node) const {
    return std::span(nodes_).subspan(node.first_child, node.children);
  }

  Node leaf(int ply, Column column) const;
  const Node* find(std::span<const Column> moves) const;
  bool keep_only(const Node& root, const Budget& budget);
  bool tighten(Node& node);

  Shape shape_;
  double exploration_;
  std::size_t capacity_;
  std::vector<Node> nodes_;  // The root is first, and siblings are neighbours.
  std::vector<Node> spare_;  // Where the part that is kept is copied to.
  int root_ply_ = 0;         // Counts the discs that were set up, as well as the moves.
  Discs root_setup_;
  std::vector<Column> root_moves_;
  std::vector<std::uint32_t> path_;
};

}  // namespace connectk
