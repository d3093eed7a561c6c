// The search: one thread's answer to "does the side to move score at least this much?". It is
// negamax with a null window, in which each answer is a proof with the facts that it needs:
//
//  - Where the prover moves, one move is enough, and the need is that of its child (reached_by).
//  - Where the other side moves, the need is the union of all the children's (against_all_moves),
//    or that of the position with a column frozen (thaw).
//
// Nothing in this file depends on the width, the height or k.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "solver/journal/journal_index.hpp"
#include "solver/ordering/ordering.hpp"
#include "solver/search/busy_nodes.hpp"
#include "solver/search/follow_up.hpp"
#include "solver/search/freeze.hpp"
#include "solver/search/proof_tables.hpp"
#include "solver/search/tactics.hpp"
#include "solver/search/verticals.hpp"
#include "util/vector_unit.hpp"

namespace connectk::solver {

// The trainer brings its own tables and ordering, to watch the search at work.
template <class S, class Tables = ProofTables<S>, class Order = Ordering<S>>
class Search {
  using Board = typename S::Board;
  using Proof = typename S::Proof;
  using Answer = solver::Answer<S>;
  using Place = typename Tables::Place;

 public:
  // `should_stop` is asked every few hundred nodes, with the count so far. Both pointers may be
  // null.
  Search(const S& traits, Tables& tables, const Order& ordering, BusyNodes* busy,
         const JournalIndex<S>* journal, std::function<bool(std::uint64_t nodes)> should_stop)
      : traits_(traits),
        tables_(tables),
        ordering_(ordering),
        busy_(busy),
        journal_(journal),
        should_stop_(std::move(should_stop)) {
    // Never moved afterwards, so references to children stay good.
    children_.reserve(traits.geometry.cells() * traits.geometry.width());
  }
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() {
    tables_.note(claims_, [] { return true; });
  }

  // The mover must have a free cell and no win at once, and the target must ask for more than a
  // loss to the next move. Returns nothing if it was stopped.
  std::optional<Answer> probe(const Node<S>& node, int target) {
    unwind_to_ = nowhere;
    const Answer answer = recurse(node, tables_.place_of(node), target, true);
    return unwinding() ? std::nullopt : std::optional(answer);
  }

  std::uint64_t nodes() const { return nodes_; }
  std::span<const int> path() const { return path_; }  // The moves from the root, as bits.

 private:
  // Made in place, since a copy of what was just written stalls the processor.
  struct Child {
    Child(const S& traits, const Tables& tables, const Node<S>& parent, int move)
        : node(parent.after(traits, move)), place(tables.place_of(node)), bit(move) {}

    Node<S> node;
    Place place;
    int bit;
  };

  // A node that this thread is in, and that others may be in too.
  struct Shared {
    const Node<S>* node;
    Place place;
    int target;
  };

  static constexpr int nowhere = Shape::max_bits;
  static constexpr int out_of_the_search = -1;
  static constexpr std::uint64_t poll_interval = 128;

  // With fewer empty cells than these, a subtree is not worth a second lookup (in the journal
  // too), a mark, or a try with a frozen column.
  static constexpr int least_empty_to_file_alone = 26;
  static constexpr int least_empty_to_share = 16;
  static constexpr int least_empty_to_freeze = 16;
  static constexpr std::uint64_t least_work_to_file_alone = 16;

  // Later than this, a position is hardly ever its own mirror image.
  static constexpr int last_ply_to_test_symmetry = 14;

  static constexpr int moves_to_hope_for = 3;

  // `hopeful` guesses that the mover will reach the target. It steers only the order of work.
  Answer prove(const Node<S>& node, const Place& place, int target, bool hopeful) {
    const std::uint64_t nodes_before = nodes_++;
    if (nodes_ % poll_interval == 0) poll();
    const Board safe = node.safe_moves();
    if (safe.none()) return {false, win_next_move(traits_, node)};
    if (const auto answer = answer_by_move_count(traits_, node, safe, target)) return *answer;
    if (const auto answer = answer_by_blocked_lines(traits_, node, target)) return *answer;

    const int empty = traits_.geometry.cells() - node.ply();
    std::optional<typename Tables::OwnPlace> own_place;
    if (empty >= least_empty_to_file_alone && safe.several() && node.neutral.none()) {
      own_place = tables_.own_place_of(node);
      if (const auto answer = tables_.recall(*own_place, node, target)) return *answer;
    }
    const bool journaled = journal_ != nullptr && empty >= least_empty_to_file_alone;
    if (journaled) {
      if (const auto answer = journal_->recall(node, target)) return *answer;
    }

    const bool shared = busy_ != nullptr && empty >= least_empty_to_share;
    if (shared) enter({&node, place, target});
    const std::size_t first_child = children_.size();
    const Answer answer = try_moves(node, safe, target, shared, hopeful);
    children_.erase(children_.begin() + first_child, children_.end());

    if (!unwinding()) {
      const Player prover = answer.reached ? node.mover() : opponent(node.mover());
      const std::uint64_t work = nodes_ - nodes_before;
      claims_.by_heights += place.store(prover, answer.proof, work);
      if (own_place && work >= least_work_to_file_alone) {
        claims_.by_position += tables_.store(*own_place, prover, answer.proof, work);
      }
      if (journaled) journal_->store(node, answer, work);
    }
    return shared ? leave(answer) : answer;
  }

  Answer try_moves(const Node<S>& node, Board safe, int target, bool shared, bool hopeful) {
    // In a position that is its own mirror image, so is the proof for each move's twin.
    const bool symmetric = node.ply() < last_ply_to_test_symmetry && node.is_symmetric();
    const std::span<const Child> children =
        expand(node, symmetric ? safe & traits_.left_half : safe);
    if (const auto answer = reach_without_search(children, target)) return *answer;

    Proof refutation{traits_.win_on_move(node.ply() + 2), {}};
    const auto add = [&](const Proof& proof) {
      refutation.bound = std::min(refutation.bound, proof.bound);
      refutation.need |= proof.need;
    };
    // Each open move may be put off once, to the end of the queue.
    std::array<const Child*, 2 * S::Geometry::max_width> queue;
    int open = 0;
    for (const Child& child : children) {
      if (const auto proof = child.place.find(child.node.mover(), node.their_facts, 1 - target)) {
        add(*proof);
      } else {
        queue[open++] = &child;
      }
    }
    if (open > 1) ordering_.sort(node, target, hopeful, std::span(queue.data(), open));

    // While one move may yet be enough, threads keep together, or work on the others is wasted.
    const int together = hopeful ? moves_to_hope_for : 1;
    for (int next = 0, end = open; next < end; ++next) {
      // Freezing can only show that all moves fail, so a mover with hopes gets a try first.
      if (next == static_cast<int>(hopeful) && open - next > 1) {
        if (const auto proof = refute_by_freezing(node, target)) return {false, *proof};
        if (unwinding()) return {};
      }
      const Child& child = *queue[next];
      if (shared && next >= together && next < open &&
          busy_->is_in(mark_of(child.node, 1 - target))) {
        queue[end++] = &child;
        continue;
      }
      const Answer reply =
          search_child(child, 1 - target, shared && next > 0, !hopeful || next > 0);
      if (unwinding()) return {};
      if (!reply.reached) return reached_by(traits_, child.bit, reply.proof);
      add(reply.proof);
    }
    if (symmetric) refutation.need |= traits_.facts.mirror(refutation.need);
    return {false, against_all_moves(traits_, node, safe, refutation)};
  }

  // `overtaken` says that another thread may have solved the child since it was looked up.
  Answer search_child(const Child& child, int target, bool overtaken, bool hopeful) {
    if (overtaken) {
      if (const auto answer = tables_.recall(child.place, child.node, target)) return *answer;
    }
    path_.push_back(child.bit);
    const Answer answer = recurse(child.node, child.place, target, hopeful);
    path_.pop_back();
    return answer;
  }

  std::optional<Proof> refute_by_freezing(const Node<S>& node, int target) {
    if (traits_.geometry.cells() - node.ply() < least_empty_to_freeze) return std::nullopt;
    const std::optional<Node<S>> frozen = freeze(traits_, node, 1 - target);
    if (!frozen) return std::nullopt;
    const Place place = tables_.place_of(*frozen);
    std::optional<Answer> answer = tables_.recall(place, *frozen, target);
    if (!answer) answer = recurse(*frozen, place, target, false);
    if (unwinding() || answer->reached) return std::nullopt;
    return thaw(traits_, node, *frozen, answer->proof);
  }

  std::span<const Child> expand(const Node<S>& node, Board moves) {
    const std::size_t first = children_.size();
    moves.for_each(
        [&](int bit) { children_.emplace_back(traits_, tables_, node, bit).place.prefetch(); });
    return std::span(children_).subspan(first);
  }

  // Every child gets every cheap test before any is searched. The table comes last, which gives the
  // prefetches time to land.
  std::optional<Answer> reach_without_search(std::span<const Child> children, int target) const {
    for (const auto& [node, place, bit] : children) {
      if (node.safe_moves().none()) return reached_by(traits_, bit, win_next_move(traits_, node));
    }
    for (const auto& [node, place, bit] : children) {
      if (const auto proof = FollowUp<S>::prove(traits_, node, target)) {
        return reached_by(traits_, bit, *proof);
      }
    }
    for (const auto& [node, place, bit] : children) {
      if (const auto proof = draw_by_verticals(traits_, node, target)) {
        return reached_by(traits_, bit, *proof);
      }
    }
    for (const auto& [node, place, bit] : children) {
      if (const auto proof = place.find(opponent(node.mover()), node.their_facts, target)) {
        return reached_by(traits_, bit, *proof);
      }
    }
    return std::nullopt;
  }

  static std::uint64_t mark_of(const Node<S>& node, int target) {
    return (node.position.key().hash() + 2 * target) | 1;
  }

  void enter(const Shared& shared) {
    busy_->enter(mark_of(*shared.node, shared.target));
    shared_.push_back(shared);
  }

  Answer leave(const Answer& answer) {
    const Shared shared = shared_.back();
    shared_.pop_back();
    busy_->leave(mark_of(*shared.node, shared.target));
    if (unwind_to_ != shared.node->ply()) return answer;
    unwind_to_ = nowhere;
    return found_by_another_;
  }

  bool unwinding() const { return unwind_to_ != nowhere; }

  [[gnu::noinline]] void poll() {
    const auto should_stop = [this] { return should_stop_(nodes_); };
    tables_.note(std::exchange(claims_, {}), should_stop);
    if (should_stop()) {
      unwind_to_ = out_of_the_search;
      return;
    }
    // A mark that is gone means that another thread may have finished a node that this one is in.
    for (const auto& [node, place, target] : shared_) {
      if (busy_->is_in(mark_of(*node, target))) continue;
      if (const auto answer = tables_.recall(place, *node, target)) {
        found_by_another_ = *answer;
        unwind_to_ = node->ply();
        return;
      }
      busy_->enter(mark_of(*node, target));
    }
  }

  Answer recurse(const Node<S>& node, const Place& place, int target, bool hopeful) {
    if constexpr (S::unit == VectorUnit::avx2) {
      return prove_with_avx2(node, place, target, hopeful);
    } else {
      return prove(node, place, target, hopeful);
    }
  }

  CONNECTK_AVX2_ENTRY Answer prove_with_avx2(const Node<S>& node, const Place& place, int target,
                                             bool hopeful) {
    return prove(node, place, target, hopeful);
  }

  const S& traits_;
  Tables& tables_;
  const Order& ordering_;
  BusyNodes* busy_;
  const JournalIndex<S>* journal_;
  std::function<bool(std::uint64_t)> should_stop_;
  std::vector<Child> children_;  // Of every node on the path, as a stack.
  std::vector<int> path_;
  std::vector<Shared> shared_;
  typename Tables::Claims claims_;
  std::uint64_t nodes_ = 0;
  int unwind_to_ = nowhere;  // The ply to give up to, without storing anything on the way.
  Answer found_by_another_;
};

}  // namespace connectk::solver
