// Which move to search first. No ordering can change a score, only the time that it takes.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <span>

#include "solver/data.hpp"
#include "solver/search/features.hpp"
#include "solver/search/network.hpp"
#include "solver/search/node.hpp"

namespace connectk::solver {

template <class S>
class Ordering {
 public:
  // Nearer the end than this, the network costs more time than it saves.
  static constexpr int least_empty_for_network = 14;

  // With the weights that the program has for this shape, if any.
  explicit Ordering(const S& traits)
      : Ordering(traits,
                 Network::parse(solver_data(traits.geometry.shape(), "weights").value_or(""),
                                Features<S>::count(traits))) {}
  Ordering(const S& traits, std::optional<Network> network)
      : traits_(traits), network_(std::move(network)) {}

  // A Child has the `bit` of a move, and the `node` after it.
  template <class Child>
  void sort(const Node<S>& node, int target, std::span<const Child*> moves) const {
    if (!network_ || traits_.geometry.cells() - node.ply() < least_empty_for_network) {
      // With k above 4 threats are rare, so they say little about a defence.
      const bool defends = target <= 0 && traits_.geometry.k() > 4;
      sort_by(moves, [&](const Child& move) {
        return rank_by_threats(node, move.node, move.bit) +
               (defends ? rank_as_defence(node, move.bit) : 0);
      });
      return;
    }
    const Network::Layer* const rows = network_->rows();
    Network::Layer position;
    const Features<S> features(traits_, node, target, [&](int in) { position += rows[in]; });
    sort_by(moves, [&](const Child& move) {
      Network::Layer sums = position;
      features.list_move(move.node, move.bit, [&](int in) { sums += rows[in]; });
      return sums.output();
    });
  }

 private:
  int rank_by_threats(const Node<S>& node, const Node<S>& child, int bit) const {
    // A threat just above one of the opponent's can never be played.
    const auto made = child.their_threats & ~node.own_threats & ~(child.own_threats << 1);
    const bool uncovers_own_threat = node.own_threats.test(bit + 1);
    const auto one_sided = traits_.facts.cell(bit).through & (node.own_facts ^ node.their_facts);
    // Not quite symmetric: when like positions get like moves, their proofs serve each other.
    const int off_centre = std::abs(4 * traits_.column_of(bit) + 3 - 2 * traits_.geometry.width());
    return 100 * made.count() - (uncovers_own_threat ? 200 : 0) + 10 * one_sided.count() -
           3 * off_centre;
  }

  // For a mover who needs no win: the opponent's lines that the move blocks, doubled for each disc
  // on them. A vertical line is left out, since it can always be blocked later.
  int rank_as_defence(const Node<S>& node, int bit) const {
    const auto& facts = traits_.facts;
    int blocked = 0;
    (facts.cell(bit).through & ~node.own_facts & ~facts.vertical_lines()).for_each([&](int line) {
      blocked += 1 << std::min((facts.line(line).cells & node.theirs()).count(), 8);
    });
    return 40 * blocked;
  }

  // Highest rank first. Each move counts those that beat it, which takes no branch.
  template <class Child, class Rank>
  static void sort_by(std::span<const Child*> moves, Rank rank_of) {
    std::array<std::int64_t, S::Geometry::max_width> ranks;
    std::array<const Child*, S::Geometry::max_width> unsorted;
    const int count = static_cast<int>(moves.size());
    for (int i = 0; i < count; ++i) {
      unsorted[i] = moves[i];
      ranks[i] = std::int64_t{rank_of(*moves[i])} * Shape::max_side - i;
    }
    for (int i = 0; i < count; ++i) {
      int better = 0;
      for (int j = 0; j < count; ++j) better += static_cast<int>(ranks[j] > ranks[i]);
      moves[better] = unsorted[i];
    }
  }

  const S& traits_;
  std::optional<Network> network_;
};

}  // namespace connectk::solver
