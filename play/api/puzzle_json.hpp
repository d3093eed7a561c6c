// Puzzles and the answers to them, as JSON. They are no part of the session: each request brings
// all that its answer depends on. web/puzzle-types.d.ts has the fields.
#pragma once

#include <stop_token>

#include "analysis/coach.hpp"
#include "util/json_fields.hpp"
#include "util/json_writer.hpp"

namespace connectk::play {

// A puzzle of a level, of a day, or from a mistake.
JsonObject puzzle_json(analysis::Coach& coach, const Fields& request, const std::stop_token& stop);

// The ruling on a move; or, without one, the hints and the solution.
JsonObject attempt_json(analysis::Coach& coach, const Fields& request, const std::stop_token& stop);

}  // namespace connectk::play
