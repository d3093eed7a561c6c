// Rows as spreadsheets export them: cells between commas, semicolons or tabs, maybe in quotes, and
// maybe changed on the way. All functions take normalized() text.
#pragma once

#include "core/notation/forms.hpp"

namespace connectk::notation {

using Cells = std::vector<std::string>;

char delimiter_of(std::string_view line);

// Without the empty ones at the end. Throws an Error if a quote is not closed.
Cells cells_of(std::string_view line, char delimiter);

// The line as it would be typed: without quotes, and without empty cells at its ends.
std::string as_typed(std::string_view line);

// A failed formula is no comment. In JSON one begins after the object, and in a link after a space.
std::string_view before_comment(std::string_view text);

// What stands outside double quotes.
std::string unquoted(std::string_view line);

// "-2" for "-2.0" or "-2,00". Other text stays as it is.
std::string_view without_decimals(std::string_view number);

// Whether the row begins with what a spreadsheet shows in place of a value, such as #N/A.
bool is_failed_formula(std::string_view row);
void refuse_failed_formula(std::string_view row);

// A spreadsheet keeps so many digits of a number, and makes zeros of the rest.
inline constexpr std::size_t kept_digits = 15;
inline constexpr std::string_view rounding_message =
    "every move after the 15th is 0, as when a spreadsheet has rounded them; if one has, format "
    "their column as text";

}  // namespace connectk::notation
