// A solver's answer as text: for scripts, for JSON and for people.
#pragma once

#include <string>
#include <vector>

#include <connectk/game.hpp>
#include <connectk/solver.hpp>

#include "core/notation/entry.hpp"

namespace connectk::cli {

struct Answer {
  const Game& game;
  const Solution& solution;
  bool weak;  // Only outcomes were asked for.
};

// The score, or with `weak` the outcome as -1, 0 or 1, if it is proven.
std::optional<int> proven_value(Bounds bounds, bool weak);

// "POSITION SCORE", then each column's score if there are any, with "-" for a full one.
std::string plain_answer(const Answer& answer);

std::string json_answer(const Answer& answer);

// The board with each column's value, and who wins and how soon.
std::string answer_for_people(const Answer& answer);

// A table of boards, whose rows line up without waiting for each other.
std::string table_heading(bool with_columns);
std::string table_row(const Answer& answer);

// What is proven wrong in the claim, as in "-17 was expected".
std::vector<std::string> disagreements(const Answer& answer, const Claim& claim);

// "score -2 to 5, 12,000,000 nodes, 4s".
std::string progress_text(const Solution& so_far);

}  // namespace connectk::cli
