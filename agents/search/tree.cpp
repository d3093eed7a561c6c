#include "agents/search/tree.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <limits>
#include <numbers>
#include <tuple>

namespace connectk {
namespace {

// Any more, and the points might overflow.
constexpr std::uint32_t most_visits = std::numeric_limits<std::uint32_t>::max() / 2;

// The natural logarithm, drawn straight between powers of two. std::log differs in its last digit
// from one library to the next, which would change games; std::sqrt is exact everywhere.
double rough_log(std::uint32_t n) {
  const int exponent = 31 - std::countl_zero(n);
  return std::numbers::ln2 * (exponent - 1 + static_cast<double>(n) / std::bit_floor(n));
}

Outcome reversed(Outcome outcome) { return static_cast<Outcome>(-static_cast<int>(outcome)); }

}  // namespace

std::optional<Outcome> Tree::Node::outcome() const {
  const Outcome worst = Score(at_least).outcome();
  return worst == Score(at_most).outcome() ? std::optional(worst) : std::nullopt;
}

Tree::Tree(Shape shape, double exploration, std::uint64_t memory)
    : shape_(shape), exploration_(exploration), capacity_(memory / 2 / sizeof(Node)) {
  assert(capacity_ > Shape::max_side);
  // Pages cost nothing until they are used, whereas growing would stall a move.
  nodes_.reserve(capacity_);
  spare_.reserve(capacity_);
}

void Tree::clear() { nodes_.clear(); }

void Tree::move_to(const Game& game, const Budget& budget) {
  const Node* const root = game.setup() == root_setup_ ? find(game.moves()) : nullptr;
  if (!root || !keep_only(*root, budget)) nodes_.assign(1, leaf(game.ply(), Column()));
  root_setup_ = game.setup();
  root_moves_.assign(game.moves().begin(), game.moves().end());
}

bool Tree::open() const { return !nodes_[0].outcome() && nodes_[0].visits < most_visits; }

Choice Tree::best() const {
  const Node& root = nodes_[0];
  const std::optional<Outcome> outcome = root.outcome();
  const bool exact = root.at_least == root.at_most;
  const auto proof = [&](const Node& child) -> int {
    if (!outcome) return child.outcome() == Outcome::win ? -1 : 0;
    // Take the move that proves the score, or else the loss that may be the longest.
    return exact || outcome == Outcome::win ? -child.at_most : -child.at_least;
  };
  const std::span<const Node> children = children_of(root);
  const Node& child = *std::ranges::max_element(children, {}, [&](const Node& node) {
    return std::tuple(proof(node), node.visits, node.points);
  });

  Choice choice{.column = Column(child.column)};
  if (exact) choice.proven = Score(root.at_least);
  if (outcome) {
    choice.estimate = static_cast<int>(*outcome);
  } else if (child.visits > 0) {
    // One imagined draw keeps a lucky run of playouts from looking like a proof.
    choice.estimate = (child.points + 1.0) / (child.visits + 1.0) - 1;
  }
  return choice;
}

// UCB1, among the moves that are not proven to lose.
std::optional<Column> Tree::descend() {
  const Node& node = nodes_[path_.back()];
  if (node.children == 0 || node.outcome()) return std::nullopt;

  const double curiosity = exploration_ * std::sqrt(rough_log(node.visits + 1));
  std::uint32_t best = node.first_child;
  double best_hope = -1;
  for (std::uint32_t id = node.first_child; id < node.first_child + node.children; ++id) {
    const Node& child = nodes_[id];
    if (child.at_least > 0) continue;
    if (child.visits == 0) {
      best = id;
      break;
    }
    const double visits = child.visits;
    const double hope = (0.5 * child.points + curiosity * std::sqrt(visits)) / visits;
    if (hope > best_hope) {
      best = id;
      best_hope = hope;
    }
  }
  path_.push_back(best);
  return Column(nodes_[best].column);
}

// Most leaves are never seen again, so one gets its children on the second visit.
bool Tree::worth_expanding() const {
  const Node& node = nodes_[path_.back()];
  return node.visits > 0 && !node.outcome() && nodes_.size() + shape_.width() <= capacity_;
}

void Tree::expand(const ColumnList& safe_moves) {
  const int ply = static_cast<int>(root_moves_.size()) + depth();
  const auto first_child = static_cast<std::uint32_t>(nodes_.size());
  for (const Column column : safe_moves) nodes_.push_back(leaf(ply + 1, column));

  Node& node = nodes_[path_.back()];
  node.first_child = first_child;
  node.children = static_cast<std::uint8_t>(safe_moves.size());
  if (safe_moves.empty()) {
    node.at_most = node.at_least;
  } else {
    tighten(node);
  }
  int level = depth() - 1;
  while (level >= 0 && tighten(nodes_[path_[level]])) --level;
}

void Tree::back_up(Outcome outcome) {
  for (int level = depth(); level >= 0; --level) {
    outcome = reversed(outcome);
    Node& node = nodes_[path_[level]];
    ++node.visits;
    node.points += static_cast<int>(outcome) + 1;
  }
}

// The side to move cannot win at once, so it loses in two moves at worst or wins in three at best.
Tree::Node Tree::leaf(int ply, Column column) const {
  const auto win_in = [&](int moves) {
    return std::max(0, Score::win_on_move(ply + moves, shape_).value());
  };
  return {.at_least = static_cast<std::int16_t>(-win_in(2)),
          .at_most = static_cast<std::int16_t>(win_in(3)),
          .column = static_cast<std::uint8_t>(column.index())};
}

// The node that a game's moves lead to, if it is in the tree.
const Tree::Node* Tree::find(std::span<const Column> moves) const {
  if (nodes_.empty() || moves.size() < root_moves_.size() ||
      !std::ranges::equal(moves.first(root_moves_.size()), root_moves_)) {
    return nullptr;
  }
  const Node* node = nodes_.data();
  for (const Column column : moves.subspan(root_moves_.size())) {
    const std::span<const Node> children = children_of(*node);
    const auto child = std::ranges::find(children, column.index(), &Node::column);
    if (child == children.end()) return nullptr;
    node = &*child;
  }
  return node;
}

// Copies breadth first, with the copy as its own queue. False if the time ran out.
bool Tree::keep_only(const Node& root, const Budget& budget) {
  constexpr std::size_t nodes_between_looks = 1024;
  spare_.assign(1, root);
  for (std::size_t next = 0; next < spare_.size(); ++next) {
    if ((next + 1) % nodes_between_looks == 0 && budget.interrupted()) return false;
    const std::span<const Node> children = children_of(spare_[next]);
    spare_[next].first_child = static_cast<std::uint32_t>(spare_.size());
    spare_.insert(spare_.end(), children.begin(), children.end());
  }
  nodes_.swap(spare_);
  return true;
}

// Takes a node's bounds from its children's, and says whether they changed.
bool Tree::tighten(Node& node) {
  int at_least = std::numeric_limits<int>::min();
  int at_most = at_least;
  for (const Node& child : children_of(node)) {
    at_least = std::max(at_least, -child.at_most);
    at_most = std::max(at_most, -child.at_least);
  }
  const bool changed = at_least != node.at_least || at_most != node.at_most;
  node.at_least = static_cast<std::int16_t>(at_least);
  node.at_most = static_cast<std::int16_t>(at_most);
  return changed;
}

}  // namespace connectk
