// Positions as text. Columns count from 1 here, and only here.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <connectk/game.hpp>

namespace connectk {

// "4453" on boards up to 9 wide, "10,4,12" on wider ones, and "start" for no moves. The columns
// must be on the board.
std::string format_moves(std::span<const Column> moves, Shape shape);

// Plays "4453" or "4,4,5,3"; "start" and "" are no moves. On a board wider than 9, a bare number is
// one column. Throws an Error that names the first bad move by its number.
Game parse_moves(std::string_view text, Shape shape);

// The moves, or for a game that was set up without them the board, as in "7/7/7/7/3y3/2yrr2".
std::string format_position(const Game& game);

// The number that a text gives to the leftmost column.
enum class FirstColumn : std::uint8_t { zero, one };

// Reads one position in any form that docs/positions.md lists, and ignores a score after it.
// Throws an Error if the text is empty, is no legal position, or could mean two different ones. A
// later release may read more forms.
Game parse_position(std::string_view text, Shape shape, FirstColumn first = FirstColumn::one);

}  // namespace connectk
