#include <connectk/solver.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "solver/book/book.hpp"
#include "solver/job.hpp"
#include "solver/replies.hpp"
#include "solver/search/engine.hpp"
#include "util/parallel.hpp"
#include "util/platform.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

using solver::Job;
using solver::Replies;
using solver::RootSearch;

// The tables grow into this only as a search needs them to.
std::uint64_t default_memory() { return available_memory() / 4; }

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
  std::shared_ptr<solver::Journal> journal;
  std::unique_ptr<solver::Engine> engine;

  RootSearch begin(const Game& game, const SolveOptions& options) const {
    if (game.shape() != shape) {
      throw Error(fmt::format("this solver is for {}, but the game is on {}", describe(shape),
                              describe(game.shape())));
    }
    RootSearch root(game, options.weak);
    if (book && game.ply() <= book->header().deepest) root.narrow(book->bounds(game));
    if (!journal) return root;
    const Bounds known = solver::both(root.bounds(), journal->bounds(game));
    if (known.lower > known.upper) {
      throw Error("the journal and the book disagree about a score").with({Remedy::Setting::book});
    }
    root.narrow(known);
    return root;
  }

  Replies replies(const Game& game, const SolveOptions& options) const {
    return {game, [&](const Game& position) { return begin(position, options); }};
  }

  Job job(const Game& game, const SolveOptions& options, std::function<Solution()> conclude) const {
    return {*engine, journal.get(), book.has_value(), threads, game, options, std::move(conclude)};
  }

  // The job's solution, and best play from `game` if the options ask for it.
  Solution finish(Job& job, const Game& game, const SolveOptions& options) const {
    const auto pv = options.pv ? best_play(job, game, job.solution().bounds) : std::nullopt;
    Solution solution = job.solution();
    solution.pv = pv;
    return solution;
  }

  std::optional<std::vector<Column>> best_play(Job& job, Game game, Bounds known) const {
    RootSearch root = begin(game, {});
    root.narrow(known);
    job.advance(root);
    if (!root.done()) return std::nullopt;
    std::vector<Column> line;
    for (Score score = root.bounds().lower; !game.over(); score = -score) {
      const std::optional<Column> move = move_that_scores(job, game, score);
      if (!move) return std::nullopt;
      line.push_back(*move);
      game.play(*move);
    }
    return line;
  }

  // The moves take turns, since the tables make a right one far cheaper to confirm than a wrong one
  // is to refute.
  std::optional<Column> move_that_scores(Job& job, const Game& game, Score score) const {
    Replies all = replies(game, {});
    const Score refutation(1 - score.value());
    for (std::uint64_t turn = 256; !job.stopped(); turn *= 2) {
      const auto is_refuted = [&](const RootSearch& one) {
        return one.bounds().lower >= refutation;
      };
      if (std::ranges::all_of(all.all(), is_refuted)) throw solver::wrong_book();
      for (RootSearch& reply : all.all()) {
        if (reply.is_open(refutation)) job.ask(reply, refutation, turn);
        if (reply.bounds().upper < refutation) return reply.game().moves().back();
      }
    }
    return std::nullopt;
  }
};

Solver::Solver(Shape shape, const SolverOptions& options)
    : state_(std::make_unique<State>(
          State{shape, threads_or_all(options.threads), open_book(shape, options)})) {
  if (!options.journal.empty()) state_->journal = solver::Journal::open(options.journal, shape);
  state_->engine =
      solver::make_engine(shape, {.memory = options.memory > 0 ? options.memory : default_memory(),
                                  .plain_ordering = options.plain_ordering,
                                  .journal = state_->journal.get()});
}

Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Shape Solver::shape() const { return state_->shape; }

Solution Solver::solve(const Game& game, const SolveOptions& options) {
  RootSearch root = state_->begin(game, options);
  Job job = state_->job(game, options, [&] { return Solution{root.bounds()}; });
  job.advance(root);
  return state_->finish(job, game, options);
}

Solution Solver::solve_each_move(const Game& game, const SolveOptions& options) {
  Replies replies = state_->replies(game, options);
  Job job = state_->job(game, options, [&] { return replies.solution(); });
  job.take_turns([&](std::uint64_t turn) {
    for (RootSearch& reply : replies.all()) job.advance(reply, turn);
    return !std::ranges::all_of(replies.all(), &RootSearch::done);
  });
  return state_->finish(job, game, options);
}

Solution Solver::find_move(const Game& game, Score least, std::span<const Column> order,
                           const SolveOptions& options) {
  Replies replies = state_->replies(game, options);
  Job job = state_->job(game, options, [&] { return replies.solution(); });
  // A reply that scores this shows that the move falls short.
  const Score refutation(1 - least.value());
  job.take_turns([&](std::uint64_t turn) {
    bool work_left = false;
    for (const Column column : order) {
      RootSearch* const reply = replies.to(column);
      if (!reply) continue;
      if (reply->is_open(refutation) && !job.stopped()) job.ask(*reply, refutation, turn);
      if (reply->bounds().upper < refutation) break;
      work_left = work_left || reply->is_open(refutation);
    }
    return work_left;
  });
  return job.solution();
}

}  // namespace connectk
