#include "analysis/judge.hpp"

#include <algorithm>

#include "util/deadline.hpp"

namespace connectk::analysis {
namespace {

// Several questions to the solver under one time limit.
class TimedSolver {
 public:
  TimedSolver(Solver& solver, const SolveOptions& options)
      : solver_(solver), options_(options), deadline_(options.time_limit) {}

  // Each question gets one of so many parts of the time that is left.
  TimedSolver in_parts(int parts) const {
    TimedSolver hurried = *this;
    hurried.parts_ = parts;
    return hurried;
  }

  Bounds solve(const Game& game, bool weak) const {
    return solver_.solve(game, remaining(weak)).bounds;
  }

  // The most central column that is proven to score at least this.
  std::optional<Column> move_scoring(const Game& game, Score least) const {
    std::vector<Column> order;
    for (int n = 0; n < game.shape().width(); ++n) order.push_back(game.shape().nth_from_centre(n));
    const Solution solution = solver_.find_move(game, least, order, remaining(false));
    for (const Column column : order) {
      const std::optional<Bounds> bounds = solution.columns[column.index()];
      if (bounds && bounds->lower >= least) return column;
    }
    return std::nullopt;
  }

 private:
  SolveOptions remaining(bool weak) const {
    return {.weak = weak,
            .time_limit = deadline_.share(1, parts_),
            .stop = options_.stop,
            .threads = options_.threads};
  }

  Solver& solver_;
  const SolveOptions& options_;
  Deadline deadline_;
  int parts_ = 1;
};

// Once the time is up it still goes on to the start, for what the book and a glance can tell.
void sweep_back(const TimedSolver& timed, Game game, bool weak, Judgement& judgement) {
  const auto settle = [&](Bounds& bounds) {
    // A score waits for its outcome, which has just had its turn.
    if (weak ? !bounds.outcome() : bounds.outcome() && !bounds.score()) {
      bounds = solver::both(bounds, timed.solve(game, weak));
    }
  };
  settle(judgement.positions.back());
  for (std::size_t move = judgement.moves.size(); move-- > 0;) {
    game.undo();
    Bounds& before = judgement.positions[move];
    Bounds& next = judgement.positions[move + 1];

    // A position is worth at least the move that was played, which often settles it.
    before.lower = std::max(before.lower, -next.upper);
    settle(before);
    next.lower = std::max(next.lower, -before.upper);

    Verdict& verdict = judgement.moves[move];
    if (verdict.before.lower.outcome() != before.lower.outcome()) verdict.better.reset();
    const bool has_better = verdict.better && verdict.before.lower == before.lower;
    Verdict sharper{before, -next, verdict.better};
    if (sharper.changed_result() && !has_better) {
      if (const auto better = timed.move_scoring(game, before.lower)) sharper.better = better;
    }
    verdict = sharper;
  }
}

}  // namespace

Judgement Judgement::blank(Shape shape, std::size_t moves) {
  const Score highest = Score::win_on_move(1, shape);
  const Bounds any{-highest, highest};
  return {std::vector(moves + 1, any), std::vector(moves, Verdict{any, any})};
}

bool Judgement::complete() const {
  const auto is_exact = [](Bounds bounds) { return bounds.score().has_value(); };
  const auto lacks_better = [](const Verdict& move) {
    return move.changed_result() && !move.better;
  };
  return std::ranges::all_of(positions, is_exact) && std::ranges::none_of(moves, lacks_better);
}

Judgement judge(Solver& solver, const Game& game, const SolveOptions& options) {
  return judge_further(solver, game, Judgement::blank(game.shape(), game.moves().size()), options);
}

Judgement judge_further(Solver& solver, const Game& game, Judgement known,
                        const SolveOptions& options) {
  const TimedSolver timed(solver, options);
  // A glance first, so that one hard position does not take the time of easy ones before it.
  if (options.time_limit) {
    const TimedSolver glance = timed.in_parts(4 * static_cast<int>(known.positions.size()));
    sweep_back(glance, game, true, known);
    if (!options.weak) sweep_back(glance, game, false, known);
  }
  sweep_back(timed, game, true, known);
  if (!options.weak) sweep_back(timed, game, false, known);
  return known;
}

std::vector<Column> best_line(Solver& solver, Game game, const SolveOptions& options) {
  const TimedSolver timed(solver, options);
  std::vector<Column> line;
  for (std::optional<Score> score = timed.solve(game, false).score(); score && !game.over();
       score = -*score) {
    std::optional<Column> best = timed.move_scoring(game, *score);
    if (!best) break;
    // When every move loses at once, a block shows why better than a move elsewhere does.
    if (!game.would_win(*best, game.to_move())) {
      for (const Column column : game.legal_moves()) {
        if (game.would_win(column, opponent(game.to_move()))) best = column;
      }
    }
    game.play(*best);
    line.push_back(*best);
  }
  return line;
}

}  // namespace connectk::analysis
