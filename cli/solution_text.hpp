// A solver's answer as text: for scripts, for JSON and for people.
#pragma once

#include <string>

#include <connectk/game.hpp>
#include <connectk/solver.hpp>

namespace connectk::cli {

// The score, or with `weak` the outcome as -1, 0 or 1, if it is proven.
std::optional<int> proven_value(Bounds bounds, bool weak);

// "POSITION SCORE", then each column's score if there are any, with "-" for a full one.
std::string plain_answer(const Game& game, const Solution& solution, bool weak);

std::string json_answer(const Game& game, const Solution& solution, bool weak);

// Lines that say who wins and how soon.
std::string answer_for_people(const Game& game, const Solution& solution, bool weak);

// "score -2 to 5, 12,000,000 nodes, 4s".
std::string progress_text(const Solution& so_far);

}  // namespace connectk::cli
