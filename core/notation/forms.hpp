// The list of the forms in which people write a position, and what they share. For each, a file in
// this folder defines the Form NAME_form. docs/positions.md has an example of each.
#pragma once

#include <string>
#include <string_view>

#include "core/notation/entry.hpp"

// Where no reading is legal, the first form that the text resembles says why. So the last is the
// one that most text resembles.
#define CONNECTK_FORMS(ENTRY) \
  ENTRY(json)                 \
  ENTRY(link)                 \
  ENTRY(fen)                  \
  ENTRY(uci)                  \
  ENTRY(grid)                 \
  ENTRY(letters)              \
  ENTRY(columns)

namespace connectk::notation {

inline constexpr std::string_view digits = "0123456789";
inline constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
inline constexpr std::string_view separators = " \t,;";
inline constexpr std::string_view empty_board = "start";

// Its functions are given text that is normalized(), trimmed and as_typed(), and not empty.
struct Form {
  std::string_view name;  // For "this could be a FEN or ...".
  // Whether the text seems meant as this form, legal or not.
  bool (*resembles)(std::string_view text, Shape shape);
  // Throws an Error unless the text is a legal position in this form.
  Entry (*read)(std::string_view text, const Dialect& dialect);
};

#define CONNECTK_DECLARE(form) extern const Form form##_form;
CONNECTK_FORMS(CONNECTK_DECLARE)
#undef CONNECTK_DECLARE

// The text's one legal reading, in whichever form. Throws an Error if it has none, or two.
Entry read_any_form(std::string_view text, const Dialect& dialect);

// The same for what a link or JSON carries, which may be any text but more JSON.
Entry read_carried(std::string_view text, const Dialect& dialect);

// Where the columns can be written without separators.
constexpr bool has_one_digit_columns(Shape shape) { return shape.width() <= 9; }

// "4453" or "4,4,5,3", and nothing else.
Game play_columns(std::string_view text, const Dialect& dialect);

// Starts a game from cells that are listed row by row from the top.
Game game_from_rows(const Discs& cells, Shape shape);

// Throws an Error if a file gives "width", "height" or "k" another value than the shape has.
void check_rule(std::string_view name, std::string_view value, Shape shape);

// Throws an Error unless a row of one of connectk's own data sets has the version that it reads.
void check_data_set_version(std::string_view version);

// The board alone, as in "7/7/7/7/3y3/2yrr2".
std::string format_fen(const Game& game);

}  // namespace connectk::notation
