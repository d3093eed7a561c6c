#include "analysis/plan.hpp"

#include <algorithm>
#include <iterator>
#include <memory>
#include <utility>

#include "agents/search/parity.hpp"
#include "analysis/line_search.hpp"
#include "analysis/threat_search.hpp"

namespace connectk::analysis {
namespace {

// More than these would be too much to follow on a board.
constexpr int longest_sequence = 8;
constexpr int longest_trap = 6;
constexpr int most_gaps = 3;

Game after_move(Game game, Column column) {
  game.play(column);
  return game;
}

void append(std::vector<Line>& lines, const std::vector<Line>& more) {
  lines.insert(lines.end(), more.begin(), more.end());
}

std::optional<Plan> attack_plan(Plan plan, Game game, std::span<const Column> first_moves,
                                Attack most, const Budget& budget) {
  const auto moves = find_attack(game, first_moves, most, budget);
  if (!moves) return std::nullopt;
  std::optional<int> quiet;
  for (const Column column : *moves) {
    plan.steps.push_back(game.play(column));
    if (!quiet && game.to_move() != plan.owner && winning_drops(game, plan.owner).empty()) {
      quiet = static_cast<int>(plan.steps.size()) - 1;
    }
  }
  // It may have turned out to be of a simpler kind.
  if (most.quiet > 0 ? !quiet : most.moves > 1 && moves->size() == 1) return std::nullopt;
  plan.quiet_step = quiet.value_or(0);
  std::vector<Cell> threats = winning_drops(game, plan.owner);
  if (threats.size() == 1) threats.push_back({threats[0].column, threats[0].row + 1});
  for (const Cell threat : threats) append(plan.lines, completed_by(game, threat, plan.owner));
  return plan;
}

// Some lines with which the player who has just moved might win.
struct Candidate {
  const Game* game;
  std::vector<Line> lines;
  int gaps = 0;
};

// The last mover's lines that are begun and not blocked.
std::vector<Candidate> single_lines(const Game& game) {
  std::vector<Candidate> found;
  for (int index = 0; index < game.lines().size(); ++index) {
    const auto id = static_cast<LineId>(index);
    const int discs = game.discs_on(id, opponent(game.to_move()));
    const int gaps = game.shape().k() - discs;
    if (discs > 0 && gaps <= most_gaps && game.discs_on(id, game.to_move()) == 0) {
      found.push_back({&game, {game.lines()[id]}, gaps});
    }
  }
  return found;
}

std::vector<Candidate> pairs_of_lines(const Game& game) {
  constexpr std::size_t most_lines = 10;
  std::vector<Candidate> singles = single_lines(game);
  std::ranges::stable_sort(singles, {}, &Candidate::gaps);
  if (singles.size() > most_lines) singles.erase(singles.begin() + most_lines, singles.end());
  std::vector<Candidate> found;
  for (auto one = singles.begin(); one != singles.end(); ++one) {
    for (auto other = singles.begin(); other != one; ++other) {
      found.push_back({&game, {other->lines[0], one->lines[0]}, one->gaps + other->gaps});
    }
  }
  return found;
}

std::vector<Candidate> stacks_of_threats(const Game& game) {
  const Player owner = opponent(game.to_move());
  std::vector<Candidate> found;
  for (const Column column : game.legal_moves()) {
    for (Cell cell = landing(game, column); cell.row + 1 < game.shape().height(); ++cell.row) {
      const std::vector<Line> lower = completed_by(game, cell, owner);
      const std::vector<Line> upper = completed_by(game, {cell.column, cell.row + 1}, owner);
      if (!lower.empty() && !upper.empty()) found.push_back({&game, {lower[0], upper[0]}, 2});
    }
  }
  return found;
}

// The candidates take turns that grow, so that the plan is one with a short proof.
std::optional<Candidate> first_proven(std::vector<Candidate> open, Finish finish,
                                      const Budget& budget) {
  if (open.empty()) return std::nullopt;
  std::ranges::stable_sort(open, {}, &Candidate::gaps);
  const std::unique_ptr<LineSearch> search = LineSearch::make(*open.front().game);
  for (std::uint64_t turn = 4096; !open.empty(); turn *= 4) {
    for (Candidate& candidate : std::exchange(open, {})) {
      if (search->nodes() >= budget.work() || budget.interrupted()) return std::nullopt;
      const Budget share = budget.part(std::min(turn, budget.work() - search->nodes()));
      const std::optional<bool> wins =
          search->wins(*candidate.game, candidate.lines, finish, share);
      if (wins == true) return candidate;
      if (!wins) open.push_back(std::move(candidate));
    }
  }
  return std::nullopt;
}

std::optional<Plan> line_plan(Plan plan, const Game& game, std::span<const Column> first_moves,
                              const Budget& budget) {
  if (budget.interrupted()) return std::nullopt;
  std::vector<Game> games;
  games.reserve(first_moves.size());
  for (const Column column : first_moves) games.push_back(after_move(game, column));
  const Finish finish = plan.kind == Plan::Kind::zugzwang ? Finish::zugzwang : Finish::completion;
  const auto sources = plan.kind == Plan::Kind::stacked_threats
                           ? std::vector{stacks_of_threats}
                           : std::vector{single_lines, pairs_of_lines};
  for (const auto source : sources) {
    std::vector<Candidate> candidates;
    for (const Game& next : games) std::ranges::move(source(next), std::back_inserter(candidates));
    if (const auto proven = first_proven(std::move(candidates), finish, budget)) {
      plan.steps = {landing(game, proven->game->moves().back())};
      plan.lines = proven->lines;
      return plan;
    }
  }
  return std::nullopt;
}

// Allis's claimeven in every column, and at most one baseinverse.
std::optional<Plan> follow_up_plan(Plan plan, Game game, Column first_move) {
  plan.steps = {game.play(first_move)};
  const Parity parity(game.shape());
  for (const Column column : game.legal_moves()) {
    for (Cell cell = landing(game, column); cell.row < game.shape().height(); ++cell.row) {
      if (!parity.is_closers(cell.row)) continue;
      (cell == landing(game, column) ? plan.paired : plan.claimed).push_back(cell);
    }
  }
  if (plan.claimed.empty() || (!plan.paired.empty() && plan.paired.size() != 2))
    return std::nullopt;
  for (int index = 0; index < game.lines().size(); ++index) {
    const auto id = static_cast<LineId>(index);
    if (game.discs_on(id, plan.owner) > 0) continue;
    const std::vector<Cell> cells = cells_of(game.lines()[id], game.shape());
    const auto in_line = [&](Cell cell) { return std::ranges::count(cells, cell) > 0; };
    if (std::ranges::none_of(plan.claimed, in_line) &&
        std::ranges::count_if(plan.paired, in_line) < 2) {
      return std::nullopt;
    }
  }
  return plan;
}

}  // namespace

std::optional<Plan> find_plan(Plan::Kind kind, const Game& game,
                              std::span<const Column> first_moves, const Budget& budget) {
  const Plan plan{.kind = kind, .owner = game.to_move()};
  switch (kind) {
    case Plan::Kind::double_threat:
      return attack_plan(plan, game, first_moves, {1, 0}, budget);
    case Plan::Kind::threat_sequence:
      return attack_plan(plan, game, first_moves, {longest_sequence, 0}, budget);
    case Plan::Kind::trap:
      return attack_plan(plan, game, first_moves, {longest_trap, 1}, budget);
    case Plan::Kind::stacked_threats:
    case Plan::Kind::zugzwang:
    case Plan::Kind::unstoppable_line:
      return line_plan(plan, game, first_moves, budget);
    case Plan::Kind::ending:
      return std::nullopt;
    case Plan::Kind::follow_up:
      break;
  }
  for (const Column column : first_moves) {
    if (auto found = follow_up_plan(plan, game, column)) return found;
  }
  return std::nullopt;
}

std::optional<Plan> ending_of(Game game, std::span<const Column> line) {
  if (line.size() < 3) return std::nullopt;
  Plan plan{.kind = Plan::Kind::ending, .owner = game.to_move()};
  Game end = game;
  for (const Column column : line) end.play(column);
  if (end.winner() != plan.owner) return std::nullopt;
  plan.steps.reserve(line.size() - 2);
  for (const Column column : line.first(line.size() - 2)) plan.steps.push_back(game.play(column));
  if (!winning_drops(game, plan.owner).empty()) return std::nullopt;
  for (const Column column : game.legal_moves()) {
    const Cell above{column.index(), game.height_of(column) + 1};
    if (above.row == game.shape().height()) return std::nullopt;
    const std::vector<Line> lines = completed_by(game, above, plan.owner);
    if (lines.empty()) return std::nullopt;
    plan.lines.push_back(lines.front());
  }
  return plan;
}

std::vector<Cell> cells_of(Line line, Shape shape) {
  std::vector<Cell> cells(shape.k());
  for (int n = 0; n < shape.k(); ++n) cells[n] = line.cell(n);
  return cells;
}

std::vector<Line> completed_by(const Game& game, Cell cell, Player player) {
  std::vector<Line> lines;
  for (const LineId id : game.lines().through(cell)) {
    if (game.discs_on(id, player) == game.shape().k() - 1) lines.push_back(game.lines()[id]);
  }
  return lines;
}

std::vector<Cell> winning_drops(const Game& game, Player player) {
  std::vector<Cell> cells;
  for (const Column column : game.legal_moves()) {
    if (game.would_win(column, player)) cells.push_back(landing(game, column));
  }
  return cells;
}

}  // namespace connectk::analysis
