// Judges the answers to a puzzle, and shows the way. It takes any position and goal, and trusts
// neither: what it says it has proven itself, with the coach's solver. Each function keeps to
// `limits.move_time` and answers at once on a stop. The game must not be over.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <connectk/agent.hpp>
#include <connectk/solver.hpp>

#include "analysis/coach.hpp"
#include "analysis/puzzle.hpp"

namespace connectk::analysis {

enum class Ruling : std::uint8_t {
  solved,
  right,     // The win is on its way, and the line has the longest defence.
  slower,    // It wins, but not within the moves that are left.
  wrong,     // The line refutes it.
  unproven,  // Time ran out.
};

struct Attempt {
  Ruling ruling = Ruling::unproven;
  std::vector<Column> line;  // It begins with the move.
  Bounds worth;              // Of a move that is slower or wrong, to its player.
};

// Throws an Error if the move is illegal.
Attempt attempt(Coach& coach, const Puzzle& puzzle, Column column, const MoveLimits& limits);

struct Walkthrough {
  // A right move. If that wins and the distance is known, best play follows to the end.
  std::vector<Column> line;
  // The cells of the line that the puzzle is about, if one is known: the one that an attack
  // completes, or one that the opponent completes after a wrong defence.
  std::vector<Cell> cells;
};

// Nothing if no move is proven to be right.
std::optional<Walkthrough> walk_through(Coach& coach, const Puzzle& puzzle,
                                        const MoveLimits& limits);

// A goal that `played` misses and another move reaches: to keep the result if it changed that, and
// else to win sooner or to lose later. Where the result is out of reach, a near goal comes first.
std::optional<Goal> goal_missed_by(Coach& coach, const Game& game, Column played,
                                   const MoveLimits& limits);

}  // namespace connectk::analysis
