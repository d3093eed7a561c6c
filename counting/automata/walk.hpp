// Counts the boards that two automata both accept, by a walk over the pairs of their states.
#pragma once

#include <map>

#include "counting/automata/automaton.hpp"
#include "counting/count.hpp"

namespace connectk::counting {

// By the verdict of `order`. A board weighs -1 for each mark but its last, so that by inclusion and
// exclusion a won board counts once, however many discs could have been the last move. Sums wrap
// around on the way, and are exact if the final ones have at most `bits` bits.
std::map<StateId, Count> count_accepted(Automaton lines, const Automaton& order, int bits,
                                        int threads, Budget& budget, const OnLevel& on_level);

}  // namespace connectk::counting
