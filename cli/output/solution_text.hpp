// A solver's answer as text: for scripts, for JSON and for people.
#pragma once

#include <string>
#include <vector>

#include <connectk/game.hpp>
#include <connectk/solver.hpp>

#include "core/notation/entry.hpp"
#include "solver/journal/journal.hpp"

namespace connectk::cli {

struct Answer {
  const Game& game;
  const Solution& solution;
  bool weak;        // Only outcomes were asked for.
  bool pv = false;  // Best play was asked for.
};

// The score, or with `weak` the outcome as -1, 0 or 1, if it is proven.
std::optional<int> proven_value(Bounds bounds, bool weak);

// "POSITION SCORE", then each column's score if there are any, with "-" for a full one.
// Best play comes last, after the word "pv".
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

// ", searching 4453", or nothing.
std::string searching_text(const Solution& so_far, Shape shape);

// Says so if the journal had to drop lines.
void report_damage(const solver::Journal& journal);

}  // namespace connectk::cli
