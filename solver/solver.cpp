#include <connectk/solver.hpp>

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "solver/book/book.hpp"
#include "solver/bounds.hpp"
#include "solver/root_search.hpp"
#include "solver/search/engine.hpp"
#include "util/parallel.hpp"
#include "util/platform.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

using Clock = std::chrono::steady_clock;
using solver::RootSearch;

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
  void advance(RootSearch& root, std::uint64_t node_limit = no_node_limit) {
    const std::uint64_t nodes_before = nodes_;
    while (!root.done() && !stopped() && nodes_ - nodes_before < node_limit) {
      ask(root, root.target(), std::min(node_limit, root.node_limit()));
    }
  }

  // Asks only whether the position scores at least `target`, which its bounds leave open.
  void ask(RootSearch& root, Score target, std::uint64_t node_limit) {
    const auto should_stop = [&](std::uint64_t nodes) {
      report(nodes);
      return nodes >= node_limit || stopped();
    };
    const auto result = engine_.probe(root.game(), {target, threads_, should_stop});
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

// The position after each move, as its mover's opponent sees it. Mirror images are kept once.
class Replies {
 public:
  // `begin` says what is known of a position before any search.
  Replies(const Game& game, const std::function<RootSearch(const Game&)>& begin)
      : shape_(game.shape()), symmetric_(is_symmetric(game)), root_(begin(game).bounds()) {
    for (int n = 0; n < shape_.width(); ++n) {
      const Column column = shape_.nth_from_centre(n);
      if (!game.can_play(column) || twin_of(column) != column) continue;
      Game after = game;
      after.play(column);
      replies_.push_back(begin(after));
      // No move is worth more than the position.
      replies_.back().narrow({-root_.upper, replies_.back().bounds().upper});
    }
  }

  std::span<RootSearch> all() { return replies_; }

  // Null if the column cannot be played.
  RootSearch* to(Column column) {
    const auto found = std::ranges::find(replies_, twin_of(column), move_before);
    return found == replies_.end() ? nullptr : &*found;
  }

  Solution solution() const {
    Solution solution{{root_.lower, root_.lower}};
    solution.columns.resize(shape_.width());
    for (const RootSearch& reply : replies_) {
      const Column column = move_before(reply);
      const Bounds bounds = -reply.bounds();
      solution.columns[column.index()] = bounds;
      if (symmetric_) solution.columns[shape_.mirror(column).index()] = bounds;
      solution.bounds = solver::better_of(solution.bounds, bounds);
    }
    return solution;
  }

 private:
  static Column move_before(const RootSearch& reply) { return reply.game().moves().back(); }

  Column twin_of(Column column) const {
    return symmetric_ ? std::min(column, shape_.mirror(column)) : column;
  }

  Shape shape_;
  bool symmetric_;
  Bounds root_;
  std::vector<RootSearch> replies_;
};

std::optional<solver::Book> open_book(Shape shape, const SolverOptions& options) {
  if (!options.use_book) return std::nullopt;
  if (options.book_file.empty()) return solver::Book::built_in(shape);
  solver::Book book = solver::Book::read(options.book_file);
  if (book.header().shape != shape) {
    throw Error(fmt::format("{}: the book is for {}, but the game is on {}",
                            printable(options.book_file.string()), describe(book.header().shape),
                            describe(shape)));
  }
  return book;
}

}  // namespace

struct Solver::State {
  Shape shape;
  int threads;
  std::optional<solver::Book> book;
  std::unique_ptr<solver::Engine> engine;

  RootSearch begin(const Game& game, const SolveOptions& options) const {
    if (game.shape() != shape) {
      throw Error(fmt::format("this solver is for {}, but the game is on {}", describe(shape),
                              describe(game.shape())));
    }
    RootSearch root(game, options.weak);
    if (book && game.ply() <= book->header().deepest) root.narrow(book->bounds(game));
    return root;
  }

  Replies replies(const Game& game, const SolveOptions& options) const {
    return {game, [&](const Game& position) { return begin(position, options); }};
  }
};

Solver::Solver(Shape shape, const SolverOptions& options)
    : state_(std::make_unique<State>(State{
          shape, threads_or_all(options.threads), open_book(shape, options),
          solver::make_engine(shape, options.memory > 0 ? options.memory : default_memory())})) {}

Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Shape Solver::shape() const { return state_->shape; }

Solution Solver::solve(const Game& game, const SolveOptions& options) {
  RootSearch root = state_->begin(game, options);
  Job job(*state_->engine, state_->threads, options, [&] { return Solution{root.bounds()}; });
  job.advance(root);
  return job.solution();
}

Solution Solver::solve_each_move(const Game& game, const SolveOptions& options) {
  Replies replies = state_->replies(game, options);
  Job job(*state_->engine, state_->threads, options, [&] { return replies.solution(); });
  job.take_turns([&](std::uint64_t turn) {
    for (RootSearch& reply : replies.all()) job.advance(reply, turn);
    return !std::ranges::all_of(replies.all(), &RootSearch::done);
  });
  return job.solution();
}

Solution Solver::find_move(const Game& game, Score least, std::span<const Column> order,
                           const SolveOptions& options) {
  Replies replies = state_->replies(game, options);
  Job job(*state_->engine, state_->threads, options, [&] { return replies.solution(); });
  // A reply that scores this shows that the move falls short.
  const Score refutation(1 - least.value());
  const auto is_open = [&](const RootSearch& reply) {
    return reply.bounds().lower < refutation && refutation <= reply.bounds().upper;
  };
  job.take_turns([&](std::uint64_t turn) {
    bool work_left = false;
    for (const Column column : order) {
      RootSearch* const reply = replies.to(column);
      if (!reply) continue;
      if (is_open(*reply) && !job.stopped()) job.ask(*reply, refutation, turn);
      if (reply->bounds().upper < refutation) break;
      work_left = work_left || is_open(*reply);
    }
    return work_left;
  });
  return job.solution();
}

}  // namespace connectk
