// Wins by threats that must be blocked at once, which end in two that cannot both be.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include <connectk/game.hpp>

#include "agents/search/budget.hpp"

namespace connectk::analysis {

struct Attack {
  int moves = 1;  // The attacker's, up to and with the double threat.
  // How many of them may threaten nothing. Once one has been played, forced blocks do not count.
  int quiet = 0;
};

// The shortest such attack by the side to move, who has no win at once, with one of the defences:
// both sides' moves up to the double threat. Nothing if there is none, or if the budget ran out,
// which is never before all single moves are tried.
std::optional<std::vector<Column>> find_attack(const Game& game,
                                               std::span<const Column> first_moves, Attack most,
                                               const Budget& budget);

}  // namespace connectk::analysis
