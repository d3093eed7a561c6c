#include "analysis/puzzle_text.hpp"

#include <fmt/core.h>

namespace connectk::analysis {
namespace {

std::string_view solver_colour(const Puzzle& puzzle) { return colour_of(puzzle.game.to_move()); }

std::string_view rival_colour(const Puzzle& puzzle) {
  return colour_of(opponent(puzzle.game.to_move()));
}

std::string within_moves(int moves) {
  return moves == 1 ? "at once" : fmt::format("within {} moves", moves);
}

// The winner's moves, for a score of the side to move.
int moves_to_the_end(Score score, const Game& game) {
  return (score.last_move(game.to_move(), game.shape()) - game.ply() + 1) / 2;
}

// What a right move does, short of going on with a win.
std::string achievement(const Puzzle& puzzle, Column column) {
  const auto& [game, goal] = puzzle;
  if (game.would_win(column, game.to_move())) {
    return fmt::format("makes {} in a row", game.shape().k());
  }
  if (goal.kind == Goal::Kind::hold) {
    return fmt::format("holds: {} cannot force a win", rival_colour(puzzle));
  }
  if (goal.kind == Goal::Kind::survive) {
    return fmt::format("holds for now: {} has no win {}", rival_colour(puzzle),
                       within_moves(goal.moves));
  }
  return "keeps the win";
}

std::string why_it_fails(const Attempt& attempt, const Puzzle& puzzle) {
  const auto& [game, goal] = puzzle;
  const std::optional<Score> score = attempt.worth.score();
  const int moves = score ? moves_to_the_end(*score, game) : 0;
  std::string rival(rival_colour(puzzle));
  if (attempt.line.size() > 1) {
    rival += fmt::format(" answers in column {} and", attempt.line[1].number());
  }
  if (attempt.worth.upper < Score(0)) {
    if (!score) return fmt::format("loses: {} can force a win", rival);
    return fmt::format("loses: {} wins {}", rival,
                       moves == 1 ? "at once" : fmt::format("in {} moves", moves));
  }
  if (attempt.worth.upper == Score(0)) {
    return fmt::format("lets the win slip: {} holds{}", rival, score ? " the tie" : "");
  }
  return fmt::format("does not win in {}: {} lasts longer. A slower win is not ruled out",
                     goal.moves, rival);
}

}  // namespace

std::string task_of(const Puzzle& puzzle, bool only) {
  const std::string_view mover = puzzle.game.to_move() == Player::first ? "Red" : "Black";
  const int moves = puzzle.goal.moves;
  const std::string_view move = only ? "the one move" : "a move";
  switch (puzzle.goal.kind) {
    case Goal::Kind::win:
      return fmt::format("{} to move and win in {}.", mover, moves);
    case Goal::Kind::keep_win:
      return fmt::format("{} to move. Find {} that keeps the win.", mover, move);
    case Goal::Kind::survive:
      return fmt::format("{} to move. Find {} that does not lose {}.", mover, move,
                         within_moves(moves));
    case Goal::Kind::hold:
      break;
  }
  return fmt::format("{} to move. Find {} that holds.", mover, move);
}

std::string claim_of(const Puzzle& puzzle) {
  const auto [kind, moves] = puzzle.goal;
  if (kind == Goal::Kind::win) {
    if (moves == 1) return fmt::format("One move makes {} in a row.", puzzle.game.shape().k());
    return fmt::format("Against the best defence, {} needs exactly {} moves, the last included.",
                       solver_colour(puzzle), moves);
  }
  return fmt::format(
      "Every other move loses {}. {}", within_moves(moves),
      kind == Goal::Kind::hold
          ? "The right one keeps at least a tie."
          : "The board is too large to prove how the game ends after the right one.");
}

std::string explain(const Attempt& attempt, const Puzzle& puzzle) {
  const Column column = attempt.line.front();
  switch (attempt.ruling) {
    case Ruling::solved:
      return fmt::format("Solved! Column {} {}.", column.number(), achievement(puzzle, column));
    case Ruling::right:
      return fmt::format("Right. Against column {}, {} now wins in {}.", attempt.line[1].number(),
                         solver_colour(puzzle), puzzle.goal.moves - 1);
    case Ruling::slower: {
      const std::optional<Score> score = attempt.worth.score();
      return fmt::format("Column {} wins too, but {}. Look for the win in {}.", column.number(),
                         score
                             ? fmt::format("takes {} moves", moves_to_the_end(*score, puzzle.game))
                             : "takes longer",
                         puzzle.goal.moves);
    }
    case Ruling::wrong:
      return fmt::format("Column {} {}.", column.number(), why_it_fails(attempt, puzzle));
    case Ruling::unproven:
      break;
  }
  return fmt::format("The coach could not prove column {} right or wrong in time.",
                     column.number());
}

std::string explain(const Walkthrough& way, const Puzzle& puzzle) {
  const Column column = way.line.front();
  if (way.line.size() == 1) {
    return fmt::format("Column {} {}.", column.number(), achievement(puzzle, column));
  }
  return fmt::format("Column {} wins. Here it is, against the longest defence.", column.number());
}

std::string hint_at_line(const Walkthrough& way, const Puzzle& puzzle) {
  const int left = way.cells.front().column + 1;
  const int right = way.cells.back().column + 1;
  const std::string place =
      left == right ? fmt::format("column {}", left) : fmt::format("columns {} to {}", left, right);
  if (puzzle.goal.least(puzzle.game) > Score(0)) {
    return fmt::format("The win can end on the marked cells, in {}.", place);
  }
  return fmt::format("After a wrong move, {} can win on the marked cells, in {}.",
                     rival_colour(puzzle), place);
}

}  // namespace connectk::analysis
