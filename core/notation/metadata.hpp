// What comes with a position and must agree with it: its rules and whose turn it is, in words or in
// a field of JSON, a table or a link. All functions take normalized() text.
#pragma once

#include "core/notation/forms.hpp"

namespace connectk::notation {

// The symbols of the first and the second player; empty for one who has no disc yet.
using Sides = std::array<std::string_view, 2>;

// A statement such as "o to move", "red's turn" or "next player: 2".
std::optional<Turn> turn_in(std::string_view line);

// Takes statements off the lines above and below a position, and off the end of its line.
std::string_view take_turns(std::string_view text, std::vector<Turn>& turns);

// Throws an Error if one contradicts the game. A side that is not drawn has its usual place.
void check_turns(const Game& game, const std::vector<Turn>& turns, Sides sides = {});

// Throws an Error if the field gives other rules than `options`, and adds a turn that it states.
void read_field(std::string_view name, std::string_view value, ReadOptions& options);

// For a row of one of connectk's own data sets.
inline void check_data_set_version(std::string_view version) {
  if (version == std::to_string(data_set_version)) return;
  throw Error(unknown_version("data set", version, data_set_version));
}

}  // namespace connectk::notation
