// What the solver can prove of one position's moves, a little at a time. Half an
// answer is of use too, since a move that is proven to lose need not be played.
#pragma once

#include <cstdint>
#include <vector>

#include <connectk/solver.hpp>

#include "agents/search/budget.hpp"
#include "agents/search/lane_board.hpp"
#include "agents/search/move_order.hpp"
#include "solver/search/engine.hpp"

namespace connectk {

class EndgameSolver {
 public:
  // The solver looks at its budget after so many nodes, and may overdraw it by as many.
  static constexpr std::uint64_t nodes_between_looks = 128;

  // The side to move cannot win at once, and these are all its safe moves. The game must outlive
  // this.
  EndgameSolver(const Game& game, const MoveOrder& moves);

  // Goes on proving, with this move before the others.
  void advance(solver::Engine& engine, Column favourite, const Budget& budget);

  Bounds bounds() const;
  std::uint64_t nodes() const { return nodes_; }

  // The move that keeps an exact score, or a sure draw or win. Else all that may yet be the best.
  ColumnSet moves_worth_playing() const;

 private:
  struct Move {
    Column column;
    Bounds bounds;  // For the player who makes it.
  };

  Game after(Column column) const;

  const Game& game_;
  std::vector<Move> moves_;
  std::uint64_t nodes_ = 0;
};

}  // namespace connectk
