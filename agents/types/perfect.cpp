// Perfect play from the book and the solver, and the best that is known when time runs out.
#include <connectk/registry.hpp>

#include <algorithm>
#include <utility>

#include <connectk/solver.hpp>

#include "agents/built_in_types.hpp"
#include "agents/default_limits.hpp"
#include "agents/search/tactics.hpp"
#include "util/deadline.hpp"
#include "util/random.hpp"

namespace connectk {
namespace {

using Duration = std::chrono::nanoseconds;

// Deals out one move's time, each time as one of so many equal shares of what is left.
class Timer {
 public:
  Timer(std::optional<Duration> own, std::optional<Duration> given, std::stop_token stop)
      : deadline_(own && given ? std::min(own, given) : std::max(own, given)),
        stop_(std::move(stop)) {}

  MoveLimits share(int shares) const { return {deadline_.share(1, shares), stop_}; }
  SolveOptions solver_share(int shares, bool weak = false) const {
    return {weak, deadline_.share(1, shares), stop_};
  }

 private:
  Deadline deadline_;
  std::stop_token stop_;
};

Bounds bounds_of(Column column, const Solution& moves) {
  return moves.columns[column.index()].value_or(Bounds{});
}

// Keeps the columns that are not proven worse than another. A sure win or draw is not gambled, and
// a sure loss is played only when all are lost.
void keep_the_best_known(std::vector<Column>& columns, const Solution& moves) {
  const Score draw(0);
  const auto lower = [&](Column column) { return bounds_of(column, moves).lower; };
  const Score secured = lower(std::ranges::max(columns, {}, lower));
  const Score possible = moves.bounds.upper;
  std::erase_if(columns, [&](Column column) {
    const Bounds bounds = bounds_of(column, moves);
    if (secured >= draw) return bounds.lower < secured;
    return bounds.upper < (possible >= draw ? draw : secured);
  });
}

// The share of the winner's replies that let the win go. Those that lose at once are left out,
// since a person sees that; so a threat, whose block is plain, is no hard defence.
double share_of_slips(const Game& game, const Solution& replies) {
  const ColumnList safe = list_of(LaneBoard(game).safe_moves(), game.shape());
  const auto slips = std::ranges::count_if(
      safe, [&](Column column) { return bounds_of(column, replies).upper <= Score(0); });
  return safe.empty() ? 0 : static_cast<double>(slips) / static_cast<double>(safe.size());
}

class Perfect final : public Agent {
 public:
  Perfect(Shape shape, const SolverOptions& options, std::optional<Duration> time, bool stubborn)
      : solver_(shape, options),
        fallback_(AgentRegistry().make(parse_agent_spec("alphabeta:finish=false"), shape)),
        time_(time),
        stubborn_(stubborn) {}

  // The solver's tables stay, since they change how soon it answers and not what.
  void start_game(std::uint64_t seed) override {
    random_ = Random(seed);
    fallback_->start_game(seed);
  }

  // The first best column of a shuffled list is a fair choice among the best, and to find it each
  // column is asked only whether it keeps the position's score.
  Choice choose(const Game& game, const MoveLimits& limits) override {
    const Timer timer(time_, limits.time_to_think(game), limits.stop);
    std::vector<Column> columns = game.legal_moves();
    random_.shuffle(columns);
    // Where every move loses at once, a block leaves the opponent a second line to find.
    if (stubborn_) {
      std::ranges::stable_partition(
          columns, [&](Column column) { return game.would_win(column, opponent(game.to_move())); });
    }

    const Solution root = solver_.solve(game, timer.solver_share(2));
    const std::optional<Score> score = root.bounds.score();
    const Solution moves =
        score || root.bounds.lower >= Score(0)
            ? solver_.find_move(game, root.bounds.lower, columns, timer.solver_share(2))
            : solver_.solve_each_move(game, timer.solver_share(2, true));
    const std::uint64_t nodes = root.nodes + moves.nodes;
    std::erase_if(
        columns, [&](Column column) { return bounds_of(column, moves).upper < root.bounds.lower; });
    for (const Column column : columns) {
      if (score && (bounds_of(column, moves).lower == score || columns.size() == 1)) {
        const Choice best{.column = column, .proven = score, .nodes = nodes};
        return stubborn_ && *score < Score(0) ? hardest(game, *score, columns, best, timer) : best;
      }
    }

    keep_the_best_known(columns, moves);
    Choice choice = guess(game, columns, timer);
    if (const std::optional<Outcome> outcome = bounds_of(choice.column, moves).outcome()) {
      choice.estimate = static_cast<int>(*outcome);
    }
    choice.nodes += nodes;
    return choice;
  }

 private:
  // Of the defences that last as long as `choice`, the first that leaves the most ways to go wrong.
  Choice hardest(const Game& game, Score score, const std::vector<Column>& columns, Choice choice,
                 const Timer& timer) {
    if (LaneBoard(game).safe_moves().none()) return choice;
    std::vector<Column> longest{choice.column};
    for (const Column column : columns) {
      if (column == choice.column) continue;
      const Solution move = solver_.find_move(game, score, {&column, 1}, timer.solver_share(4));
      choice.nodes += move.nodes;
      if (bounds_of(column, move).lower == score) longest.push_back(column);
    }
    if (longest.size() == 1) return choice;

    double most = 0;
    int shares = static_cast<int>(longest.size()) + 1;
    for (const Column column : longest) {
      Game after = game;
      after.play(column);
      const Solution replies = solver_.solve_each_move(after, timer.solver_share(shares--, true));
      choice.nodes += replies.nodes;
      if (const double share = share_of_slips(after, replies); share > most) {
        most = share;
        choice.column = column;
      }
    }
    return choice;
  }

  // The fallback's own move if it is one of `columns`, or else the one that it likes best.
  Choice guess(Game game, const std::vector<Column>& columns, const Timer& timer) {
    Choice choice = estimate(game, timer.share(2));
    if (std::ranges::count(columns, choice.column) > 0) return choice;

    choice = {.column = columns.front(), .nodes = choice.nodes};
    int shares = static_cast<int>(columns.size()) + 1;
    for (const Column column : columns) {
      game.play(column);
      const Choice reply = estimate(game, timer.share(shares--));
      game.undo();
      choice.nodes += reply.nodes;
      if (reply.estimate && -*reply.estimate > choice.estimate) {
        choice.column = column;
        choice.estimate = -*reply.estimate;
      }
    }
    return choice;
  }

  Choice estimate(const Game& game, const MoveLimits& limits) {
    Choice choice = fallback_->choose(game, limits);
    if (const std::optional<Score> proven = std::exchange(choice.proven, std::nullopt)) {
      choice.estimate = static_cast<int>(proven->outcome());
    }
    return choice;
  }

  Solver solver_;
  std::unique_ptr<Agent> fallback_;
  std::optional<Duration> time_;
  bool stubborn_;
  Random random_{0};
};

std::unique_ptr<Agent> make(const AgentSettings& settings, Shape shape) {
  const SolverOptions options{.memory = settings.size("memory"),
                              .threads = static_cast<int>(settings.integer("threads")),
                              .use_book = settings.boolean("use_book"),
                              .book_file = settings.has("book") ? settings.file("book") : ""};
  const auto time = settings.has("time") ? std::optional(settings.duration("time")) : std::nullopt;
  return std::make_unique<Perfect>(shape, options, time, settings.boolean("stubborn"));
}

}  // namespace

AgentType perfect_agent_type() {
  using enum AgentOption::Kind;
  return {
      .name = "perfect",
      .summary =
          "Plays from the book and the solver: the quickest win, the longest defence, and by "
          "chance among equals. If its time runs out, it plays the best move that it knows.",
      .options =
          {{"time", duration, "time to think for a move"},
           {"memory", size, "cap on the solver's tables", 0x1p20, 0x1p40, {}, default_memory()},
           {"threads", integer, "threads to search on", 1, 1024, {}, "1"},
           {"book", file, "an opening book, in place of the built-in one"},
           {"use_book", boolean, "look positions up in the book", 0, 0, {}, "true"},
           {"stubborn", boolean, "when lost, defend as a person finds hardest", 0, 0, {}, "false"}},
      .make = make,
      .traits =
          [](const AgentSettings& settings) {
            return AgentTraits{.random = true, .needs_clock = !settings.has("time")};
          },
  };
}

}  // namespace connectk
