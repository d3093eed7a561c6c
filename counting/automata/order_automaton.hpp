// The automaton that knows of turns, and nothing of lines. It accepts a board without marks if play
// that X began reaches it, and one with marks if play reaches it with each mark as the last move.
#pragma once

#include <cstdint>

#include <connectk/shape.hpp>

#include "counting/automata/automaton.hpp"

namespace connectk::counting {

// The verdicts. X's wins in games that O began are the second player's, with the colours swapped.
enum Ending : std::uint8_t { first_to_move = 1, second_to_move, first_won, second_won };
inline constexpr int endings = 4;

Automaton order_automaton(Shape shape, Budget& budget, const OnLevel& on_level);

// The same for boards of up to `plies` discs, whose verdict is their ending + endings * their ply.
Automaton by_ply(const Automaton& order, int plies, Budget& budget, const OnLevel& on_level);

}  // namespace connectk::counting
