// One call of the solver: its clock, its node count and its reports.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <limits>

#include <connectk/solver.hpp>

#include "solver/journal/journal.hpp"
#include "solver/root_search.hpp"

namespace connectk::solver {

class Job {
  using Clock = std::chrono::steady_clock;
  static constexpr std::uint64_t no_node_limit = std::numeric_limits<std::uint64_t>::max();

 public:
  // `journal` may be null. `conclude` says what is known of `game` so far.
  Job(Engine& engine, Journal* journal, bool has_book, int threads, const Game& game,
      const SolveOptions& options, std::function<Solution()> conclude)
      : engine_(engine),
        journal_(journal),
        has_book_(has_book),
        ply_(game.ply()),
        threads_(options.threads > 0 ? options.threads : threads),
        options_(options),
        conclude_(std::move(conclude)) {}

  bool stopped() const {
    return options_.stop.stop_requested() ||
           (options_.time_limit && Clock::now() - started_ >= *options_.time_limit);
  }

  // Works on the position until it is done, the job is stopped, or about `node_limit` are spent.
  void advance(RootSearch& root, std::uint64_t node_limit = no_node_limit) {
    const std::uint64_t nodes_before = nodes_;
    while (!root.done() && !stopped() && nodes_ - nodes_before < node_limit) {
      ask(root, root.target(), std::min(node_limit, root.node_limit()));
    }
    // A book's word is no proof, and a wrong one would spoil the journal for good.
    if (journal_ && !has_book_) journal_->add(root.game(), root.bounds());
  }

  // Asks only whether the position scores at least `target`, which its bounds leave open.
  void ask(RootSearch& root, Score target, std::uint64_t node_limit) {
    const auto should_stop = [&](std::uint64_t nodes) {
      if (journal_) journal_->check();
      report(root.game(), nodes);
      return nodes >= node_limit || stopped();
    };
    const auto result = engine_.probe(root.game(), {target, threads_, should_stop, &searching_});
    nodes_ += result.nodes;
    root.learn(target, result);
  }

  // Against a clock the columns take turns, so that a hard one does not use up the easy ones' time.
  // `round` gets the nodes for a turn, and returns whether work is left.
  void take_turns(const std::function<bool(std::uint64_t)>& round) const {
    std::uint64_t turn = options_.time_limit ? 1 << 14 : no_node_limit;
    while (!stopped() && round(turn)) turn = std::max(turn, turn * 4);
  }

  Solution solution(std::uint64_t nodes_in_progress = 0) const {
    Solution solution = conclude_();
    solution.nodes = nodes_ + nodes_in_progress;
    solution.time = Clock::now() - started_;
    return solution;
  }

 private:
  void report(const Game& probed, std::uint64_t nodes_in_progress) {
    if (!options_.on_progress || Clock::now() - reported_ < std::chrono::milliseconds(200)) return;
    reported_ = Clock::now();
    Solution so_far = solution(nodes_in_progress);
    so_far.searching.assign(probed.moves().end() - (probed.ply() - ply_), probed.moves().end());
    so_far.searching.insert(so_far.searching.end(), searching_.begin(), searching_.end());
    options_.on_progress(so_far);
  }

  Engine& engine_;
  Journal* journal_;
  bool has_book_;
  int ply_;
  int threads_;
  const SolveOptions& options_;
  std::function<Solution()> conclude_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point reported_ = started_;
  std::uint64_t nodes_ = 0;
  std::vector<Column> searching_;
};

}  // namespace connectk::solver
