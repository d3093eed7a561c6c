// Puzzles: a position, and what its move must achieve. Every claim of a puzzle is proven. Making
// one counts work, not time, and shares no tables, so a recipe gives the same one on every machine.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <stop_token>

#include <connectk/game.hpp>
#include <connectk/score.hpp>

namespace connectk::analysis {

// For the side to move. Moves are counted as "win in 3" counts them: the winner's own.
struct Goal {
  enum class Kind : std::uint8_t {
    win,       // Within `moves`.
    keep_win,  // However long it takes.
    hold,      // Never to lose. Wrong moves are expected to lose within `moves`.
    survive,   // Not to lose within `moves`, where more cannot be proven.
  };

  Kind kind = Kind::win;
  int moves = 1;

  // A move is right if it scores at least this.
  Score least(const Game& game) const;

  friend bool operator==(Goal, Goal) = default;
};

struct Puzzle {
  Game game;
  Goal goal;
};

// Whether the solver can be expected to tell who wins while a person waits.
bool is_result_within_reach(const Game& game);

enum class Theme : std::uint8_t { attack, defence };

// Level 1 is one move deep, and every second level adds a move. From level 5, the odd ones look for
// a first move that threatens nothing, which is harder to see.
constexpr int moves_at_level(int level) { return level / 2 + 1; }

// Beyond this, a proof on such a board takes too long or the board is too small.
int top_level(Shape shape);

struct Recipe {
  Shape shape;
  int level = 1;
  std::uint64_t seed = 0;
  std::optional<Theme> theme{};  // Else the seed chooses.
};

// Easiest on Mondays, and harder on each day until Sunday.
Recipe recipe_of_the_day(Shape shape, std::chrono::year_month_day date);

// The nearest to the recipe that a fixed amount of work finds, if it finds any and is not stopped.
// In an attack no quicker win exists, and some move is wrong. In a defence one move is right, and
// the others lose within `goal.moves`, at least one of them no sooner.
std::optional<Puzzle> make_puzzle(const Recipe& recipe, const std::stop_token& stop = {});

}  // namespace connectk::analysis
