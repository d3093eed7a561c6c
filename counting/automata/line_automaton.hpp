// The automaton that knows of lines, and nothing of turns. It accepts a board without marks if that
// has no line, and one with marks if it has a line, and each is X's and holds every mark.
#pragma once

#include <connectk/shape.hpp>

#include "counting/automata/automaton.hpp"

namespace connectk::counting {

// Throws OverBudget also if more than 64 lines are under way at once, which no memory would hold.
Automaton line_automaton(Shape shape, Budget& budget, const OnLevel& on_level);

}  // namespace connectk::counting
