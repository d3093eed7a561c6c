// The forms in which people write a position. To add one, write its two functions and list it in
// forms.cpp. They are given text that is normalized() and trimmed, and not empty.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/notation/entry.hpp"

namespace connectk::notation {

inline constexpr std::string_view digits = "0123456789";
inline constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
inline constexpr std::string_view separators = " \t,;";
inline constexpr std::string_view empty_board = "start";

struct Form {
  std::string_view name;
  // Whether the text seems meant as this form, legal or not.
  bool (*resembles)(std::string_view text, Shape shape);
  // Throws an Error unless the text is a legal position in this form.
  Entry (*read)(std::string_view text, const Dialect& dialect);
};

extern const Form json_form;
extern const Form link_form;
extern const Form fen_form;
extern const Form uci_form;
extern const Form grid_form;
extern const Form letters_form;
extern const Form columns_form;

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

std::string format_fen(const Game& game);

}  // namespace connectk::notation
