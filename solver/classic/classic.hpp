// The method of John Tromp's Fhourstones benchmark: alpha-beta to win, draw or loss, with a
// two-level transposition table and the history heuristic, on one thread. It shares no search code
// with Solver, so it serves as a yardstick and as a second opinion. It holds for any board and k.
#pragma once

#include <cstdint>

#include <connectk/game.hpp>
#include <connectk/solver.hpp>

namespace connectk::solver {

// Finds the outcome only, whatever `options.weak` says, in a fresh table of at most `memory` bytes.
// As in Fhourstones, every position entered is a node, even one that is answered statically, and
// the clock starts once the table is clear. The game may be over.
Solution solve_classic(const Game& game, std::uint64_t memory, const SolveOptions& options = {});

}  // namespace connectk::solver
