// Positions as text. Columns count from 1 here, and only here.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include <connectk/game.hpp>

namespace connectk {

// "4453" on boards up to 9 wide, "10,4,12" on wider ones, and "start" for no moves.
std::string format_moves(std::span<const Column> moves, Shape shape);

// Plays "4453", "4,4,5,3" or "start". On a board wider than 9, a bare number is one column.
// Throws an Error that names the first bad move by its number.
Game parse_moves(std::string_view text, Shape shape);

}  // namespace connectk
