#include <connectk/solver.hpp>

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "core/machine.hpp"
#include "solver/engine.hpp"
#include "solver/narrowing.hpp"

namespace connectk {
namespace {

using Clock = std::chrono::steady_clock;
using solver::Narrowing;

constexpr std::uint64_t no_node_limit = std::numeric_limits<std::uint64_t>::max();

// The tables grow into this only as a search needs them to.
std::uint64_t default_memory() { return available_memory() / 4; }

// One call of the solver: its clock, its node count and its reports.
class Job {
 public:
  // `conclude` says what is known so far.
  Job(solver::Engine& engine, int threads, const SolveOptions& options,
      std::function<Solution()> conclude)
      : engine_(engine),
        threads_(options.threads > 0 ? options.threads : threads),
        options_(options),
        conclude_(std::move(conclude)) {}

  bool stopped() const {
    return options_.stop.stop_requested() ||
           (options_.time_limit && Clock::now() - started_ >= *options_.time_limit);
  }

  // Works on the position until it is done, the job is stopped, or about `node_limit` are spent.
  void advance(Narrowing& narrowing, std::uint64_t node_limit = no_node_limit) {
    const std::uint64_t nodes_before = nodes_;
    while (!narrowing.done() && !stopped() && nodes_ - nodes_before < node_limit) {
      const std::uint64_t limit = std::min(node_limit, narrowing.node_limit());
      const auto should_stop = [&](std::uint64_t nodes) {
        report(nodes);
        return nodes >= limit || stopped();
      };
      const auto [bound, nodes] =
          engine_.probe(narrowing.game(), {narrowing.target(), threads_, should_stop});
      narrowing.learn(bound, nodes);
      nodes_ += nodes;
    }
  }

  Solution solution(std::uint64_t nodes_in_progress = 0) const {
    Solution solution = conclude_();
    solution.nodes = nodes_ + nodes_in_progress;
    solution.time = Clock::now() - started_;
    return solution;
  }

 private:
  void report(std::uint64_t nodes_in_progress) {
    if (!options_.on_progress || Clock::now() - reported_ < std::chrono::milliseconds(200)) return;
    reported_ = Clock::now();
    options_.on_progress(solution(nodes_in_progress));
  }

  solver::Engine& engine_;
  int threads_;
  const SolveOptions& options_;
  std::function<Solution()> conclude_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point reported_ = started_;
  std::uint64_t nodes_ = 0;
};

bool is_symmetric(const Game& game) {
  const Shape shape = game.shape();
  for (int column = 0; column < shape.width(); ++column) {
    for (int row = 0; row < shape.height(); ++row) {
      if (game.at({column, row}) != game.at({shape.width() - 1 - column, row})) return false;
    }
  }
  return true;
}

}  // namespace

struct Solver::State {
  Shape shape;
  int threads;
  std::unique_ptr<solver::Engine> engine;

  Narrowing begin(const Game& game, const SolveOptions& options) const {
    if (game.shape() != shape) {
      throw Error(fmt::format("this solver is for {}, but the game is on {}", describe(shape),
                              describe(game.shape())));
    }
    return {game, options.weak};
  }
};

Solver::Solver(Shape shape, const SolverOptions& options)
    : state_(std::make_unique<State>(State{
          shape, options.threads > 0 ? options.threads : available_cores(),
          solver::make_engine(shape, options.memory > 0 ? options.memory : default_memory())})) {}

Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Shape Solver::shape() const { return state_->shape; }

Solution Solver::solve(const Game& game, const SolveOptions& options) {
  Narrowing narrowing = state_->begin(game, options);
  Job job(*state_->engine, state_->threads, options, [&] { return Solution{narrowing.bounds()}; });
  job.advance(narrowing);
  return job.solution();
}

Solution Solver::solve_each_move(const Game& game, const SolveOptions& options) {
  const Shape shape = state_->shape;
  const Bounds at_sight = state_->begin(game, options).bounds();
  const bool symmetric = is_symmetric(game);
  std::vector<Narrowing> replies;
  for (int n = 0; n < shape.width(); ++n) {
    const Column column = shape.nth_from_centre(n);
    if (!game.can_play(column) || (symmetric && shape.mirror(column) < column)) continue;
    Game after = game;
    after.play(column);
    replies.push_back(state_->begin(after, options));
  }

  Job job(*state_->engine, state_->threads, options, [&] {
    Solution solution{{at_sight.lower, at_sight.lower}};
    solution.columns.resize(shape.width());
    for (const Narrowing& reply : replies) {
      const Column column = reply.game().moves().back();
      const Bounds bounds = -reply.bounds();
      solution.columns[column.index()] = bounds;
      if (symmetric) solution.columns[shape.mirror(column).index()] = bounds;
      solution.bounds = {std::max(solution.bounds.lower, bounds.lower),
                         std::max(solution.bounds.upper, bounds.upper)};
    }
    return solution;
  });
  // Against a clock the columns take turns, so that a hard one does not use up the easy ones' time.
  std::uint64_t turn = options.time_limit ? 1 << 14 : no_node_limit;
  while (!job.stopped() && !std::ranges::all_of(replies, &Narrowing::done)) {
    for (Narrowing& reply : replies) job.advance(reply, turn);
    turn = std::max(turn, turn * 4);
  }
  return job.solution();
}

}  // namespace connectk
