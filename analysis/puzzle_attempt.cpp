#include "analysis/puzzle_attempt.hpp"

#include <algorithm>
#include <memory>

#include "analysis/puzzle_prover.hpp"
#include "solver/bounds.hpp"
#include "util/deadline.hpp"

namespace connectk::analysis {
namespace {

// A win this quick is cheap to find on any board.
constexpr int moves_at_a_glance = 3;

Game followed_by(Game game, const std::vector<Column>& line) {
  for (const Column column : line) game.play(column);
  return game;
}

class PuzzleJudge {
 public:
  PuzzleJudge(Coach& coach, Shape shape, const MoveLimits& limits)
      : solver_(coach.solver_for(shape)), stop_(limits.stop), deadline_(limits.move_time) {}

  Attempt rule_on(const Puzzle& puzzle, Column column) const {
    const auto& [game, goal] = puzzle;
    const Game after = followed_by(game, {column});
    Attempt attempt{.line = {column}};
    const std::optional<bool> right = is_right(puzzle, column);
    if (!right) return attempt;
    if (*right && (goal.kind != Goal::Kind::win || after.over())) {
      attempt.ruling = Ruling::solved;
    } else if (*right) {
      if (const std::optional<Column> reply = longest_defence(after, goal.moves - 1)) {
        attempt.ruling = Ruling::right;
        attempt.line.push_back(*reply);
      }
    } else {
      Bounds theirs = bounds_of(after, goal.moves + 1);
      theirs.lower = std::max(theirs.lower, Score(1 - goal.least(game).value()));
      attempt.worth = -theirs;
      attempt.ruling = attempt.worth.lower > Score(0) ? Ruling::slower : Ruling::wrong;
      for (const Column next : line_within(after, theirs)) attempt.line.push_back(next);
    }
    return attempt;
  }

  std::optional<Walkthrough> walk_through(const Puzzle& puzzle) const {
    const auto& [game, goal] = puzzle;
    Bounds bounds = solver::bounds_without_search(game);
    const bool attack = goal.least(game) > Score(0);
    if (attack) bounds = bounds_of(game, goal.moves, 4);
    Walkthrough way;
    if (attack && bounds.score() >= goal.least(game)) {
      way.line = line_within(game, bounds);
      way.cells = followed_by(game, way.line).winning_cells();
    } else if (const auto column = right_move(puzzle)) {
      way.line = {*column};
      if (!attack) way.cells = danger_in(puzzle);
    }
    return way.line.empty() ? std::nullopt : std::optional(way);
  }

  std::optional<Goal> goal_missed_by(const Game& game, Column played) const {
    // Only a near goal can be judged for every answer on a large board.
    if (!is_result_within_reach(game)) {
      if (const auto goal = distance_missed_by(game, played, moves_at_a_glance)) return goal;
    }
    const Bounds after = -bounds_of(followed_by(game, {played}), moves_at_a_glance, 4, true);
    const Bounds before = bounds_of(game, moves_at_a_glance, 2, true);
    using enum Goal::Kind;
    for (const Goal goal : {Goal{keep_win, moves_at_a_glance}, Goal{hold, moves_at_a_glance}}) {
      if (before.lower >= goal.least(game) && after.upper < goal.least(game)) return goal;
    }
    return distance_missed_by(game, played, game.shape().cells() / 2);
  }

 private:
  std::optional<Goal> distance_missed_by(const Game& game, Column played, int most) const {
    const Prover prover = prover_for(1, 1);
    for (int moves = 1; moves <= most; ++moves) {
      for (const Goal goal : {Goal{Goal::Kind::win, moves}, Goal{Goal::Kind::survive, moves}}) {
        const std::optional<bool> kept = prover.move_reaches(game, played, goal.least(game));
        if (!kept) return std::nullopt;
        if (!*kept && prover.reaches(game, goal.least(game)) == true) return goal;
      }
    }
    return std::nullopt;
  }

  // Its questions share so many of `parts` parts of the time that is left.
  Prover prover_for(int taken, int parts) const {
    const Deadline deadline(deadline_.share(taken, parts));
    return Prover([this, deadline](const Game& game, Score least) -> std::optional<bool> {
      std::vector<Column> order(game.shape().width());
      for (int n = 0; n < std::ssize(order); ++n) order[n] = game.shape().nth_from_centre(n);
      const SolveOptions options{.time_limit = deadline.left(), .stop = stop_, .threads = 1};
      const Bounds bounds = solver_->find_move(game, least, order, options).bounds;
      if (bounds.lower < least && least <= bounds.upper) return std::nullopt;
      return bounds.lower >= least;
    });
  }

  // Asked only whether a move loses at all, the solver may wander down long wins first.
  static bool loses_quickly(const Prover& prover, const Puzzle& puzzle, Column column) {
    return puzzle.goal.kind != Goal::Kind::win &&
           prover.quickest_win(followed_by(puzzle.game, {column}), puzzle.goal.moves).has_value();
  }

  std::optional<bool> is_right(const Puzzle& puzzle, Column column) const {
    const Prover prover = prover_for(4, 5);
    if (loses_quickly(prover, puzzle, column)) return false;
    return prover.move_reaches(puzzle.game, column, puzzle.goal.least(puzzle.game));
  }

  std::optional<Column> right_move(const Puzzle& puzzle) const {
    const Game& game = puzzle.game;
    for (int n = 0; n < game.shape().width(); ++n) {
      const Column column = game.shape().nth_from_centre(n);
      if (game.can_play(column) && is_right(puzzle, column) == true) return column;
    }
    return std::nullopt;
  }

  // The side to move loses within `moves`.
  std::optional<Column> longest_defence(const Game& game, int moves) const {
    const Prover prover = prover_for(1, 1);
    while (--moves >= 0) {
      const Score least = Goal{Goal::Kind::survive, moves}.least(game);
      const std::optional<bool> lasts = prover.reaches(game, least);
      if (!lasts) break;
      if (*lasts) return prover.move_reaching(game, least);
    }
    return std::nullopt;
  }

  // Seeks a win within `moves` for either side, and then any result, each for one of `parts` parts
  // of the time that is left.
  Bounds bounds_of(const Game& game, int moves, int parts = 16, bool weak = false) const {
    const Prover prover = prover_for(1, parts);
    Bounds bounds = solver::bounds_without_search(game);
    const auto ask = [&](Goal goal) {
      const Score least = goal.least(game);
      if (bounds.lower >= least || bounds.upper < least) return;
      if (const std::optional<bool> reached = prover.reaches(game, least)) {
        *reached ? bounds.lower = least : bounds.upper = Score(least.value() - 1);
      }
    };
    for (int n = 1; n <= moves; ++n) {
      ask({Goal::Kind::win, n});
      ask({Goal::Kind::survive, n});
    }
    if (bounds.score()) return bounds;
    return solver::both(bounds,
                        solver_->solve(game, {weak, deadline_.share(1, parts), stop_}).bounds);
  }

  // Best play to the end if the score is known, and else one move that keeps to the bounds.
  std::vector<Column> line_within(const Game& game, Bounds bounds) const {
    const Prover prover = prover_for(1, 1);
    if (bounds.score()) return prover.line_scoring(game, bounds.lower);
    const std::optional<Column> column = prover.move_reaching(game, bounds.lower);
    return column ? std::vector{*column} : std::vector<Column>();
  }

  // A move at the edge is the nearest thing to passing, and so shows what is threatened.
  std::vector<Cell> danger_in(const Puzzle& puzzle) const {
    const Prover prover = prover_for(1, 4);
    for (int n = puzzle.game.shape().width() - 1; n >= 0; --n) {
      const Column column = puzzle.game.shape().nth_from_centre(n);
      if (!puzzle.game.can_play(column)) continue;
      const Game after = followed_by(puzzle.game, {column});
      if (const std::optional<int> moves = prover.quickest_win(after, puzzle.goal.moves)) {
        const Score score = Goal{Goal::Kind::win, *moves}.least(after);
        return followed_by(after, prover.line_scoring(after, score)).winning_cells();
      }
    }
    return {};
  }

  std::shared_ptr<Solver> solver_;
  std::stop_token stop_;
  Deadline deadline_;
};

}  // namespace

Attempt attempt(Coach& coach, const Puzzle& puzzle, Column column, const MoveLimits& limits) {
  return PuzzleJudge(coach, puzzle.game.shape(), limits).rule_on(puzzle, column);
}

std::optional<Walkthrough> walk_through(Coach& coach, const Puzzle& puzzle,
                                        const MoveLimits& limits) {
  return PuzzleJudge(coach, puzzle.game.shape(), limits).walk_through(puzzle);
}

std::optional<Goal> goal_missed_by(Coach& coach, const Game& game, Column played,
                                   const MoveLimits& limits) {
  return PuzzleJudge(coach, game.shape(), limits).goal_missed_by(game, played);
}

}  // namespace connectk::analysis
