// A game gone over by the coach: who was winning after each move, and the mistakes, each with a
// better move and a reason that can be drawn. A mistake is a move that is proven to have changed
// the result; where time leaves that open, it is an oversight that is proven to score less than
// another move. Moves are counted from 0 within Game::moves().
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <connectk/agent.hpp>
#include <connectk/game.hpp>

#include "analysis/coach.hpp"
#include "analysis/plan.hpp"

namespace connectk::analysis {

enum class MistakeReason : std::uint8_t {
  missed_win,          // The mover could have completed a line.
  unblocked_threat,    // The opponent's line was one checker short, and the move left it open.
  under_winning_cell,  // The checker went right under the opponent's winning cell.
  double_threat,       // The opponent's reply makes two threats, and only one can be stopped.
  forced_line,         // No other reason is proven: step through `line` or `better_line`.

  // The opponent now wins by a plan of that kind.
  threat_sequence,
  stacked_threats,
  trap,
  zugzwang,
  unstoppable_line,

  // The better move begins a winning plan of that kind.
  missed_double_threat,
  missed_threat_sequence,
  missed_stacked_threats,
  missed_trap,
  missed_zugzwang,
  missed_unstoppable_line,

  spoiled_threat,  // A missed zugzwang, where the checker went right under the threat that wins.
  follow_up,       // The opponent now holds the tie by a plan of that kind.

  // No plan is proven, but `line` or `better_line` ends with the loser out of safe moves.
  lost_ending,
  missed_ending,
};

struct Mistake {
  int move = 0;  // "Try again from here" keeps this many of the game's moves.
  Player player = Player::first;
  Cell played;
  Cell better;   // Where a move that is proven to score more would have landed.
  Value before;  // Both for `player`: with `better`, and with `played`.
  Value after;
  MistakeReason reason = MistakeReason::forced_line;
  std::string explanation;  // From review_text.hpp, which has all the words.

  // To draw on the board as it is after the move, or before it if the plan is the player's own.
  std::vector<Cell> targets;  // The cells that the plan's lines still lack after its steps.
  std::vector<Cell> cells;    // Every cell of those lines. Both are empty for a forced line.
  std::optional<Cell> reply;  // The plan's first step, if it is the opponent's.
  Plan plan;                  // For the first three reasons, just an owner and lines.

  // Best play by both sides after `played`, and from `better` on, that move included. Each runs to
  // the end of the game, or as far as was proven in time.
  std::vector<Column> line;
  std::vector<Column> better_line;
};

struct Review {
  std::vector<Value> values;      // For the first player: at the start, then after each move.
  std::vector<Mistake> mistakes;  // In the order of play.
  std::optional<int> deciding;    // An index in `mistakes`: the one after which the result stood.
  bool complete = false;          // Every outcome is proven, so no mistake is missing.
  // Oversights of the first three reasons that are no mistakes, as when the game was lost already.
  std::vector<Mistake> remarks;
  std::optional<Player> forfeited;  // Who lost the game, if that did not happen on the board.
};

// What a game's record knows beyond its moves.
struct Circumstances {
  int given_moves = 0;           // So many were an opening that neither player chose.
  std::optional<Result> result;  // As recorded: after a forfeit, the board does not show it.
};

// The game need not be over. `limits.move_time` is for the whole review, which goes from the last
// move backwards; asked again, the same coach gets further. It answers at once on a stop.
Review review(Coach& coach, const Game& game, const MoveLimits& limits,
              const Circumstances& circumstances = {});

}  // namespace connectk::analysis
