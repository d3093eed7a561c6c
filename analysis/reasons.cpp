#include "analysis/reasons.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "agents/column_list.hpp"
#include "solver/bounds.hpp"
#include "util/deadline.hpp"

namespace connectk::analysis {
namespace {

struct WayToWin {
  Plan::Kind kind;
  MistakeReason allowed;
  MistakeReason missed;
  std::uint64_t work;  // In nodes, so that a review with time to spare is the same on any machine.
};

constexpr auto ways_to_win = [] {
  using enum MistakeReason;
  return std::to_array<WayToWin>(
      {{Plan::Kind::double_threat, double_threat, missed_double_threat, 1},
       {Plan::Kind::threat_sequence, threat_sequence, missed_threat_sequence, 200'000},
       {Plan::Kind::stacked_threats, stacked_threats, missed_stacked_threats, 200'000},
       {Plan::Kind::trap, trap, missed_trap, 200'000},
       {Plan::Kind::zugzwang, zugzwang, missed_zugzwang, 1'000'000},
       {Plan::Kind::unstoppable_line, unstoppable_line, missed_unstoppable_line, 200'000}});
}();

// `game` is where the plan begins.
Mistake explained(Mistake mistake, MistakeReason reason, Plan plan, const Game& game) {
  mistake.reason = reason;
  std::vector<Cell>& cells = mistake.cells;
  for (const Line line : plan.lines) {
    for (const Cell cell : cells_of(line, game.shape())) cells.push_back(cell);
  }
  std::ranges::sort(cells);
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  for (const Cell cell : cells) {
    if (!game.at(cell) && std::ranges::count(plan.steps, cell) == 0)
      mistake.targets.push_back(cell);
  }
  if (plan.owner != mistake.player && !plan.steps.empty()) mistake.reply = plan.steps.front();
  mistake.plan = std::move(plan);
  return mistake;
}

Plan win_at_once(const Game& game, const std::vector<Cell>& drops) {
  Plan plan{.owner = game.to_move()};
  for (const Cell drop : drops) {
    for (const Line line : completed_by(game, drop, plan.owner)) plan.lines.push_back(line);
  }
  return plan;
}

// From the centre outwards.
std::vector<Column> columns_of(const Game& game) {
  const ColumnList legal(game.shape(), [&](Column column) { return game.can_play(column); });
  return {legal.begin(), legal.end()};
}

// The moves that are not proven to fall short of a win: only these can begin a winning plan.
std::vector<Column> hopeful_moves(const Game& game, Solver& solver, const SolveOptions& options) {
  const Solution moves = solver.solve_each_move(game, options);
  std::vector<Column> columns = columns_of(game);
  std::erase_if(columns, [&](Column column) {
    return moves.columns[column.index()].value_or(moves.bounds).upper <= Score(0);
  });
  return columns;
}

// Whether the checker went right under the last cell of the plan's line.
bool spoils(const Mistake& mistake, const Game& game) {
  const Cell above{mistake.played.column, mistake.played.row + 1};
  return mistake.targets == std::vector{above} &&
         !completed_by(game, above, mistake.player).empty();
}

}  // namespace

Mistake with_plain_reason(Mistake mistake, Game game) {
  if (const auto wins = winning_drops(game, mistake.player); !wins.empty()) {
    return explained(mistake, MistakeReason::missed_win, win_at_once(game, wins), game);
  }
  game.play(Column(mistake.played.column));
  if (const auto wins = winning_drops(game, game.to_move()); !wins.empty()) {
    const auto old =
        std::ranges::find_if(wins, [&](Cell cell) { return cell.column != mistake.played.column; });
    if (old == wins.end()) {
      return explained(mistake, MistakeReason::under_winning_cell, win_at_once(game, wins), game);
    }
    return explained(mistake, MistakeReason::unblocked_threat, win_at_once(game, {*old}), game);
  }
  const auto plan = find_plan(Plan::Kind::double_threat, game, columns_of(game), {});
  return plan ? explained(mistake, MistakeReason::double_threat, *plan, game) : mistake;
}

Mistake with_plan(Mistake mistake, const Game& game, bool deciding, Solver& solver,
                  const MoveLimits& limits) {
  const Deadline deadline(limits.move_time);
  const auto solving = [&](bool weak) {
    return SolveOptions{weak, deadline.share(1, 4), limits.stop};
  };
  const auto searching = [&](const WayToWin& way) {
    return Budget({.work = deciding ? way.work : way.work / 10}, game,
                  {deadline.share(1, 2), limits.stop});
  };
  Game after = game;
  after.play(Column(mistake.played.column));

  const bool loses = mistake.after.bounds.outcome() == Outcome::loss;
  const std::vector<Column> replies =
      loses ? hopeful_moves(after, solver, solving(true)) : std::vector<Column>();
  std::vector<Column> wins;
  if (mistake.before.bounds.outcome() == Outcome::win) {
    wins = hopeful_moves(game, solver, solving(true));
    std::ranges::stable_partition(
        wins, [&](Column column) { return column.index() == mistake.better.column; });
  }

  for (const WayToWin& way : ways_to_win) {
    if (const auto plan = find_plan(way.kind, after, replies, searching(way))) {
      return explained(mistake, way.allowed, *plan, after);
    }
    const auto plan = find_plan(way.kind, game, wins, searching(way));
    if (!plan) continue;
    if (plan->steps.front() != mistake.better) {
      mistake.better = plan->steps.front();
      Game instead = game;
      instead.play(Column(mistake.better.column));
      mistake.before.bounds = solver::both({Score(1), mistake.before.bounds.upper},
                                           -solver.solve(instead, solving(false)).bounds);
    }
    mistake = explained(mistake, way.missed, *plan, game);
    if (way.kind == Plan::Kind::zugzwang && spoils(mistake, game)) {
      mistake.reason = MistakeReason::spoiled_threat;
    }
    return mistake;
  }
  if (loses) return mistake;
  const auto plan = find_plan(Plan::Kind::follow_up, after, columns_of(after), {});
  return plan ? explained(mistake, MistakeReason::follow_up, *plan, after) : mistake;
}

Mistake with_ending(Mistake mistake, Game game) {
  game.play(Column(mistake.played.column));
  if (const auto plan = ending_of(game, mistake.line)) {
    return explained(mistake, MistakeReason::lost_ending, *plan, game);
  }
  game.undo();
  const auto plan = ending_of(game, mistake.better_line);
  return plan ? explained(mistake, MistakeReason::missed_ending, *plan, game) : mistake;
}

}  // namespace connectk::analysis
