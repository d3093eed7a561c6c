// Gathers lessons in move ordering from the solver's own searches.
//
// The lesson is what each move costs in nodes, with the tables as they stand at that moment of a
// real search. A network that is merely taught to pick a winning move saves nothing, because the
// cheap proof is what counts.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "solver/search/search.hpp"
#include "util/random.hpp"

namespace connectk::tools {

template <class S>
struct Sample {
  const S* traits;
  solver::Node<S> node;
  int target;
  // By column: the nodes that the proof takes if that move is tried first, or 0 if it is not tried.
  std::array<float, S::Geometry::max_width> costs;
};

// Tables for a trial search. They read the real ones but write only to a scratch table, so that one
// trial makes neither the next nor the real search any cheaper.
template <class S>
class TrialTables : public solver::ProofTables<S> {
  using Real = solver::ProofTables<S>;
  using Key = Bits<S::Board::words + 1>;  // The heights, and the trial's number.
  using Scratch = solver::ProofTable<Key, S::Facts::words, 3>;

 public:
  struct Place {
    typename Real::Place real;
    typename Scratch::Place scratch;

    void prefetch() const {
      real.prefetch();
      scratch.prefetch();
    }
    auto find(Player prover, const typename S::Facts& has, int least) const {
      const auto proof = real.find(prover, has, least);
      return proof ? proof : scratch.find(prover, has, least);
    }
    // As worth nothing, so that earlier trials' lists give way.
    bool store(Player prover, const typename S::Proof& proof, std::uint64_t /*work*/) const {
      scratch.store(prover, proof, 0);
      return false;
    }
  };

  TrialTables(const S& traits, const Real& real) : Real(traits, 0), real_(real), scratch_(1 << 14) {
    for (int doublings = 0; doublings < 8; ++doublings) {
      scratch_.note_claims(1 << 20, [] { return true; });
    }
  }

  void start_trial() { ++trial_; }

  Place place_of(const solver::Node<S>& node) const {
    Key key;
    for (int i = 0; i < S::Board::words; ++i) key.word(i) = node.surface().word(i);
    key.word(S::Board::words) = trial_;
    return {real_.place_of(node), scratch_.at(key)};
  }

  static bool store(const typename Real::OwnPlace& /*own*/, Player /*prover*/,
                    const typename S::Proof& /*proof*/, std::uint64_t /*work*/) {
    return false;
  }

 private:
  const Real& real_;
  Scratch scratch_;
  std::uint64_t trial_ = 0;
};

template <class S>
class Sampler {
  using Node = solver::Node<S>;

 public:
  Sampler(const S& traits, const solver::Ordering<S>& ordering, std::uint64_t seed)
      : traits_(traits),
        ordering_(ordering),
        random_(seed),
        tables_(traits, 256 << 20),
        trial_tables_(traits, tables_),
        trial_(traits, trial_tables_, ordering, nullptr, nullptr,
               [this](std::uint64_t nodes) { return nodes > trial_ends_; }) {}

  // Solves positions from random play until there are `count` samples.
  std::vector<Sample<S>> gather(std::size_t count) {
    const Watcher watcher{*this};
    std::uint64_t ends = 0;
    solver::Search<S, solver::ProofTables<S>, Watcher> search(
        traits_, tables_, watcher, nullptr, nullptr,
        [&](std::uint64_t nodes) { return nodes > ends || samples_.size() >= count; });
    while (samples_.size() < count) {
      const std::optional<Node> root = random_node();
      if (!root) continue;
      ends = search.nodes() + nodes_a_position;
      // Outwards from a draw, as the solver goes.
      int lower = -traits_.win_on_move(root->ply() + 2);
      int upper = traits_.win_on_move(root->ply() + 3);
      while (lower < upper) {
        const auto answer = search.probe(*root, std::clamp(1, lower + 1, upper));
        if (!answer) break;
        answer->reached ? lower = answer->proof.bound : upper = -answer->proof.bound;
      }
    }
    return std::move(samples_);
  }

 private:
  static constexpr std::uint64_t nodes_a_position = 50'000;
  static constexpr int spacing = 12;              // Neighbouring nodes teach nearly the same.
  static constexpr std::uint64_t least_cost = 4;  // A cheaper proof has little to teach.
  static constexpr std::uint64_t most_cost = 3000;
  static constexpr std::uint64_t patience = 4;  // How much costlier than the best a trial may get.

  // Stands in for the ordering, to be called at each choice that the search makes.
  struct Watcher {
    Sampler& sampler;

    template <class Child>
    void sort(const Node& node, int target, bool hopeful, std::span<const Child*> moves) const {
      sampler.ordering_.sort(node, target, hopeful, moves);
      sampler.measure(node, target, moves);
    }
  };

  std::optional<Node> random_node() {
    Node node = Node::of(traits_, Position(traits_.geometry));
    const int cells = traits_.geometry.cells();
    const int fewest_plies = std::max(cells / 10, cells - 44);
    for (int plies = fewest_plies + random_.below(cells / 3); plies > 0; --plies) {
      std::vector<int> moves;
      node.safe_moves().for_each([&](int bit) { moves.push_back(bit); });
      if (moves.empty()) return std::nullopt;
      node = node.after(traits_, random_.pick(moves));
    }
    return node;
  }

  template <class Child>
  void measure(const Node& node, int target, std::span<const Child*> moves) {
    const int empty = traits_.geometry.cells() - node.ply();
    if (empty < solver::Ordering<S>::least_empty_for_network || random_.below(spacing) != 0) return;

    Sample<S> sample{&traits_, node, target, {}};
    std::vector<int> failed;
    std::uint64_t best = most_cost;
    for (const Child* move : moves) {
      const auto [refuted, cost] = run_trial(move->node, 1 - target, patience * best);
      const bool succeeds = !refuted.value_or(true);
      const bool too_costly = best == most_cost && !refuted.has_value();
      const bool too_cheap = move == moves.front() && succeeds && cost < least_cost;
      if (too_costly || too_cheap) return;
      const int column = traits_.column_of(move->bit);
      sample.costs[column] = static_cast<float>(cost);
      if (succeeds) best = std::min(best, cost);
      if (!succeeds) failed.push_back(column);
    }
    // Where no move succeeds, all must be searched, and their order hardly matters.
    if (best == most_cost) return;
    // After a move that fails, the search still has the whole proof to find.
    for (const int column : failed) sample.costs[column] += static_cast<float>(best);
    samples_.push_back(sample);
  }

  // Whether the target was reached, if that was found within the limit; and the nodes that it took.
  std::pair<std::optional<bool>, std::uint64_t> run_trial(const Node& node, int target,
                                                          std::uint64_t limit) {
    const std::uint64_t before = trial_.nodes();
    trial_tables_.start_trial();
    trial_ends_ = before + limit;
    const auto answer = trial_.probe(node, target);
    return {answer ? std::optional(answer->reached) : std::nullopt, trial_.nodes() - before};
  }

  const S& traits_;
  const solver::Ordering<S>& ordering_;
  Random random_;
  solver::ProofTables<S> tables_;
  TrialTables<S> trial_tables_;
  solver::Search<S, TrialTables<S>> trial_;
  std::uint64_t trial_ends_ = 0;
  std::vector<Sample<S>> samples_;
};

}  // namespace connectk::tools
