// A way to win, or to hold a tie, that can be told in a sentence and drawn on the board. Each kind
// but an ending is a claim about every defence, and is proven by an exact search in which its owner
// has only the means that the kind names. A threat is an empty cell that would complete a line.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <connectk/game.hpp>

#include "agents/search/budget.hpp"

namespace connectk::analysis {

struct Plan {
  // From the simplest.
  enum class Kind : std::uint8_t {
    double_threat,     // One move makes two threats, side by side or stacked, and one is playable.
    threat_sequence,   // Every move must be blocked at once, and the last is a double threat.
    stacked_threats,   // The first move leaves one threat on top of another, and they win.
    trap,              // As a sequence, but for one quiet move and forced blocks after it.
    zugzwang,          // The defender cannot block all of `lines`, and runs out of safe moves.
    unstoppable_line,  // The owner completes one of `lines`, and needs no other to win.
    follow_up,         // The owner answers each move on top of it, and so does not lose.
    ending,            // In one line of best play, the defender runs out of safe moves.
  };

  Kind kind = Kind::double_threat;
  Player owner = Player::first;
  // The owner's first move. A sequence goes on, by turns, to the double threat, and so does a trap,
  // with one of the defences to its quiet move. An ending goes on until no move is safe.
  std::vector<Cell> steps;
  int quiet_step = 0;       // Of a trap: an index in `steps`.
  std::vector<Line> lines;  // The owner's, that win in the end.

  // Of a follow-up: the cells that it gets, and none or two of which it gets one.
  std::vector<Cell> claimed;
  std::vector<Cell> paired;
};

// A plan for the side to move that begins with one of `first_moves`, by choice an early one. That
// side must have no win at once. The budget's work is for each search, so nothing means only that
// none was proven. A double threat and a follow-up are found even with no time.
std::optional<Plan> find_plan(Plan::Kind kind, const Game& game,
                              std::span<const Column> first_moves, const Budget& budget);

// The ending of a line of best play, if it is one that the side to move wins in that way.
std::optional<Plan> ending_of(Game game, std::span<const Column> line);

inline Cell landing(const Game& game, Column column) {
  return {column.index(), game.height_of(column)};
}

std::vector<Cell> cells_of(Line line, Shape shape);

// The lines that a checker of `player` in this empty cell would complete.
std::vector<Line> completed_by(const Game& game, Cell cell, Player player);

// Where `player` could win at once.
std::vector<Cell> winning_drops(const Game& game, Player player);

}  // namespace connectk::analysis
