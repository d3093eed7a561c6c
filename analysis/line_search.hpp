// Whether the player who has just moved, the attacker, wins with a few given lines alone. It solves
// a game that is harder for the attacker than the real one:
//
//  - Any line wins for the defender, but only the given ones do for the attacker.
//  - The defender still respects all of the attacker's threats, as it must in the real game: it
//    blocks a playable one, and plays under one only if it has no other move.
//
// So a win here is a real win, which the defender can change only by losing sooner.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include <connectk/game.hpp>

#include "agents/search/budget.hpp"

namespace connectk::analysis {

enum class Finish : std::uint8_t {
  completion,  // The attacker completes one of the lines.
  // All of the defender's moves are under threats, and one is under the last cell of one of the
  // lines. No threat can make the defender play there before that.
  zugzwang,
};

class LineSearch {
 public:
  // For positions that follow from this game.
  static std::unique_ptr<LineSearch> make(const Game& game);
  virtual ~LineSearch() = default;

  // The game is not over. Nothing if the budget ran out; the same question then gets further.
  virtual std::optional<bool> wins(const Game& game, std::span<const Line> lines, Finish finish,
                                   const Budget& budget) = 0;

  // The work of all questions so far.
  virtual std::uint64_t nodes() const = 0;
};

}  // namespace connectk::analysis
