// What stands in a list of positions and is none: comments, blank rows and titles. All functions
// take normalized() text.
#pragma once

#include <string>
#include <string_view>

#include "core/notation/header.hpp"

namespace connectk::notation {

// `header` is that of the table that the line is in, or null.
std::string without_comment(std::string_view line, const Header* header, const Dialect& dialect);

// Whether the line is a header in which # means "number", as in "#", "game #" or "move #1". Below
// the top of a list, only a first column called # beside one of positions is told from a comment.
bool is_numbered_header(std::string_view line, bool at_top);

bool is_blank(std::string_view line);

// Whether one of its words is surely no moves.
bool has_prose(std::string_view line, Shape shape);

// For a line that is no position: whether it is too unlike one to be a slip.
bool looks_like_title(std::string_view line, const Dialect& dialect);

}  // namespace connectk::notation
