// The words of puzzles, for every front end. Its sentences call the players red and black.
#pragma once

#include <string>

#include "analysis/puzzle.hpp"
#include "analysis/puzzle_attempt.hpp"

namespace connectk::analysis {

// Such as "Red to move and win in 3." If `only`, the puzzle is known to have one right defence.
std::string task_of(const Puzzle& puzzle, bool only);

// Exactly what is proven of a puzzle that make_puzzle() gave.
std::string claim_of(const Puzzle& puzzle);

std::string explain(const Attempt& attempt, const Puzzle& puzzle);
std::string explain(const Walkthrough& way, const Puzzle& puzzle);

// Points to the walkthrough's cells, of which there must be some.
std::string hint_at_line(const Walkthrough& way, const Puzzle& puzzle);

}  // namespace connectk::analysis
