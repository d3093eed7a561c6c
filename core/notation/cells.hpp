// Splits a board into rows of cells, however it was printed: drawn, or as the lists, tuples, arrays
// and tensors of Python. All functions take normalized() text, and return views of it or literals.
#pragma once

#include "core/notation/forms.hpp"

namespace connectk::notation {

using Row = std::vector<std::string_view>;

// The symbol_of() each cell, known or not. No row is empty, and a flat list is one row.
std::vector<Row> rows_of(std::string_view text, Shape shape);

// One symbol for each spelling of a cell: "r" for "red" and 🔴, "0" for "-0.", "." for "none".
std::string_view symbol_of(std::string_view word);

// Whether the symbol is an empty cell or a disc, and whether it is one that is written as a number.
bool is_cell(std::string_view symbol);
bool is_number(std::string_view symbol);

bool usually_first(std::string_view symbol);  // X, 1 and red, where nothing else tells.

// Such as "+---+---+".
bool is_border(std::string_view line);

// How many columns a line such as "1 2 3 4", "0123" or "a b c d" labels, or 0.
int column_labels(std::string_view line);

}  // namespace connectk::notation
