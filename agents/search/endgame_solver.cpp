#include "agents/search/endgame_solver.hpp"

#include <algorithm>

#include "solver/bounds.hpp"

namespace connectk {
namespace {

constexpr Score draw(0);

}  // namespace

EndgameSolver::EndgameSolver(const Game& game, const MoveOrder& moves) : game_(game) {
  for (const auto& move : moves) {
    moves_.push_back({move.column, -solver::bounds_without_search(after(move.column))});
  }
}

void EndgameSolver::advance(solver::Engine& engine, Column favourite, const Budget& budget) {
  const auto first = std::ranges::find(moves_, favourite, &Move::column);
  std::rotate(moves_.begin(), first, first + 1);

  const std::uint64_t last_node = nodes_ + budget.work();
  const auto spent = [&](std::uint64_t nodes_in_progress) {
    return nodes_ + nodes_in_progress >= last_node || budget.interrupted();
  };
  for (Bounds known = bounds(); !known.score() && !spent(0); known = bounds()) {
    // Outwards from a draw, since the outcome matters more than how soon it comes.
    const Score target = std::clamp(draw, Score(known.lower.value() + 1), known.upper);
    Move& move = *std::ranges::find_if(
        moves_, [&](const Move& candidate) { return candidate.bounds.upper >= target; });
    const auto [reply, nodes] = engine.probe(
        after(move.column), {.target = Score(1 - target.value()), .should_stop = spent});
    nodes_ += nodes;
    if (!reply) return;
    (-*reply >= target ? move.bounds.lower : move.bounds.upper) = -*reply;
  }
}

Bounds EndgameSolver::bounds() const {
  Bounds best = moves_.front().bounds;
  for (const Move& move : moves_) best = solver::better_of(best, move.bounds);
  return best;
}

ColumnSet EndgameSolver::moves_worth_playing() const {
  const Bounds best = bounds();
  const bool secured = best.score() || best.lower >= draw;
  const Score least_hope = best.upper >= draw ? draw : best.lower;
  ColumnSet moves;
  for (const Move& move : moves_) {
    const ColumnSet column = ColumnSet::single(move.column.index());
    if (secured && move.bounds.lower == best.lower) return column;
    if (move.bounds.upper >= least_hope) moves |= column;
  }
  return moves;
}

Game EndgameSolver::after(Column column) const {
  Game game = game_;
  game.play(column);
  return game;
}

}  // namespace connectk
