#include "agents/search/tree.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <tuple>

namespace connectk {
namespace {

constexpr std::uint32_t most_visits = std::numeric_limits<std::uint32_t>::max() - 1;

// The priors of a node's children add up to this.
constexpr double all_priors = std::numeric_limits<std::uint16_t>::max();

// In proportion to a move's prior, by how much less it promises than the best.
double appeal(int shortfall) {
  constexpr double shortfall_to_quarter = 100;
  const double root = shortfall_to_quarter / (shortfall_to_quarter + shortfall);
  return root * root;
}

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
  root_ply_ = game.ply();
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
    return std::tuple(proof(node), node.visits, node.mean);
  });

  Choice choice{.column = Column(child.column)};
  if (exact) choice.proven = Score(root.at_least);
  if (outcome) {
    choice.estimate = static_cast<int>(*outcome);
  } else if (child.visits > 0) {
    // One imagined draw keeps a lucky run of playouts from looking like a proof.
    choice.estimate = child.mean * child.visits / (child.visits + 1.0);
  }
  return choice;
}

// PUCT, among the moves that are not proven to lose. One that is untried is taken to be as good as
// the position.
std::optional<Column> Tree::descend() {
  const Node& node = nodes_[path_.back()];
  if (node.children == 0 || node.outcome()) return std::nullopt;

  const double curiosity = exploration_ / all_priors * std::sqrt(node.visits + 1.0);
  std::uint32_t best = node.first_child;
  double best_hope = std::numeric_limits<double>::lowest();
  for (std::uint32_t id = node.first_child; id < node.first_child + node.children; ++id) {
    const Node& child = nodes_[id];
    if (child.at_least > 0) continue;
    const double mean = child.visits > 0 ? child.mean : -node.mean;
    const double hope = mean + curiosity * child.prior / (child.visits + 1.0);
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

void Tree::expand(const MoveOrder& safe_moves) {
  const int ply = root_ply_ + depth();
  const auto first_child = static_cast<std::uint32_t>(nodes_.size());
  const auto appeal_of = [&](int promise) { return appeal(safe_moves.front().promise - promise); };
  double total = 0;
  for (const auto& move : safe_moves) total += appeal_of(move.promise);
  for (const auto& [column, promise] : safe_moves) {
    nodes_.push_back(leaf(ply + 1, column));
    nodes_.back().prior = static_cast<std::uint16_t>(appeal_of(promise) / total * all_priors);
  }

  Node& node = nodes_[path_.back()];
  node.first_child = first_child;
  node.children = static_cast<std::uint8_t>(nodes_.size() - first_child);
  if (node.children == 0) {
    node.at_most = node.at_least;
  } else {
    tighten(node);
  }
  int level = depth() - 1;
  while (level >= 0 && tighten(nodes_[path_[level]])) --level;
}

void Tree::back_up(double result) {
  for (int level = depth(); level >= 0; --level) {
    result = -result;
    Node& node = nodes_[path_[level]];
    ++node.visits;
    node.mean += (result - node.mean) / node.visits;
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
