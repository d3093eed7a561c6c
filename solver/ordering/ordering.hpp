// Which move to search first. No ordering can change a score, only the time that it takes.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <span>

#include "solver/data.hpp"
#include "solver/ordering/cell_features.hpp"
#include "solver/ordering/line_features.hpp"
#include "solver/search/node.hpp"

namespace connectk::solver {

template <class S>
class Ordering {
  using CellNetwork = typename CellFeatures<S>::Network;
  using LineNetwork = typename LineFeatures<S>::Network;

 public:
  // Nearer the end than this, a network costs more time than it saves. Where all moves are likely
  // to fail, their order matters less.
  static constexpr int least_empty_for_network = 16;
  static constexpr int least_empty_without_hope = 22;

  // By rules of thumb alone.
  explicit Ordering(const S& traits) : traits_(traits) {}
  Ordering(const S& traits, CellNetwork network) : traits_(traits), by_cells_(std::move(network)) {}
  Ordering(const S& traits, LineNetwork network) : traits_(traits), by_lines_(std::move(network)) {}

  // With the program's weights: those for this shape if it has any, and else those for all boards.
  static Ordering learned(const S& traits) {
    if (auto own = CellNetwork::parse(solver_data(traits.geometry.shape(), "weights").value_or(""),
                                      CellFeatures<S>::count(traits))) {
      return {traits, std::move(*own)};
    }
    auto shared =
        LineNetwork::parse(solver_data("all.weights").value_or(""), LineFeatures<S>::count(traits));
    return shared ? Ordering(traits, std::move(*shared)) : Ordering(traits);
  }

  // A Child has the `bit` of a move, and the `node` after it.
  template <class Child>
  void sort(const Node<S>& node, int target, bool hopeful, std::span<const Child*> moves) const {
    const int empty = traits_.geometry.cells() - node.ply();
    const bool early = empty >= (hopeful ? least_empty_for_network : least_empty_without_hope);
    if (early && by_cells_) {
      sort_by_network<CellFeatures<S>>(*by_cells_, 0, node, target, moves);
    } else if (early && by_lines_ && node.ply() >= opening_plies) {
      // The plain rank steadies this network: when like positions get like moves, their proofs
      // serve each other. It counts for more where subtrees are too large to have been learned
      // from.
      sort_by_network<LineFeatures<S>>(*by_lines_, empty > 30 ? 6 : 2, node, target, moves);
    } else {
      // With k above 4 threats are rare, so they say little about a defence.
      const bool defends = target <= 0 && traits_.geometry.k() > 4;
      sort_by(moves, [&](const Node<S>& child, int bit) {
        return rank_by_threats(node, child, bit) + (defends ? rank_as_defence(node, bit) : 0);
      });
    }
  }

 private:
  // The network has seen no openings, and there the centre is a better guess than its own.
  static constexpr int opening_plies = 6;

  template <class Features, class Child>
  void sort_by_network(const typename Features::Network& network, int plain_weight,
                       const Node<S>& node, int target, std::span<const Child*> moves) const {
    const auto* const rows = network.rows();
    typename Features::Network::Layer position;
    const Features features(traits_, node, target, [&](int in) { position += rows[in]; });
    sort_by(moves, [&](const Node<S>& child, int bit) {
      auto sums = position;
      features.list_move(child, bit, [&](int in) { sums += rows[in]; });
      return sums.output() + plain_weight * rank_by_threats(node, child, bit);
    });
  }

  int rank_by_threats(const Node<S>& node, const Node<S>& child, int bit) const {
    // A threat just above one of the opponent's can never be played.
    const auto made = child.their_threats & ~node.own_threats & ~(child.own_threats << 1);
    const bool uncovers_own_threat = node.own_threats.test(bit + 1);
    const auto one_sided = traits_.facts.cell(bit).through & (node.own_facts ^ node.their_facts);
    // Not quite symmetric, so that ties always fall the same way.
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
  static void sort_by(std::span<const Child*> moves, const Rank& rank_of) {
    std::array<std::int64_t, S::Geometry::max_width> ranks;
    std::array<const Child*, S::Geometry::max_width> unsorted;
    const int count = static_cast<int>(moves.size());
    for (int i = 0; i < count; ++i) {
      unsorted[i] = moves[i];
      ranks[i] = std::int64_t{rank_of(moves[i]->node, moves[i]->bit)} * Shape::max_side - i;
    }
    for (int i = 0; i < count; ++i) {
      int better = 0;
      for (int j = 0; j < count; ++j) better += static_cast<int>(ranks[j] > ranks[i]);
      moves[better] = unsorted[i];
    }
  }

  const S& traits_;
  std::optional<CellNetwork> by_cells_;
  std::optional<LineNetwork> by_lines_;
};

}  // namespace connectk::solver
