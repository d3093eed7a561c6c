// The forms that list a game's moves: column numbers, letters or squares, and links.
#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <connectk/error.hpp>

#include "core/notation/forms.hpp"
#include "core/notation/spreadsheet.hpp"
#include "util/text.hpp"

namespace connectk::notation {
namespace {

Error at_next_move(const Error& error, const Game& game) {
  return error.at(fmt::format("move {}", game.ply() + 1));
}

// Messages call the columns what the writer calls them.
void play_named(Game& game, Column column, std::string_view name, std::string_view names) {
  if (!game.over() && !game.can_play(column)) {
    const bool full = column.index() >= 0 && column.index() < game.shape().width();
    throw Error(full
                    ? fmt::format("column {} is full", name)
                    : fmt::format("column {} is off the board, whose columns are {}", name, names));
  }
  game.play(column);
}

std::string_view without_brackets(std::string_view text) {
  const bool enclosed = (text.starts_with('[') && text.ends_with(']')) ||
                        (text.starts_with('(') && text.ends_with(')'));
  return enclosed ? trimmed(text.substr(1, text.size() - 2)) : text;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view number = text.substr(0, text.find_first_not_of(digits));
  text.remove_prefix(number.size());
  return number;
}

// Skips the "2." before the next move, which may count pairs of moves or single ones.
void skip_move_number(std::string_view& text, std::size_t ply) {
  std::string_view rest = text;
  const std::string_view number = take_digits(rest);
  if (number.empty() || !rest.starts_with('.')) return;
  if (number != std::to_string(ply / 2 + 1) && number != std::to_string(ply + 1)) {
    throw Error(fmt::format("the move number {} is out of order", quoted(number)));
  }
  text = rest.substr(std::min(rest.find_first_not_of(". "), rest.size()));
}

int column_number(std::string_view word, const Dialect& dialect) {
  const int first = static_cast<int>(dialect.first_column);
  if (word.size() == 1 && word[0] >= '0' && word[0] <= '9') return word[0] - '0';
  if (word.empty()) throw Error("a column is missing beside a comma");
  if (const auto stray = word.find_first_not_of(digits); stray != std::string_view::npos) {
    throw Error(fmt::format("stray character {}; write columns from {} to {}, as in {}",
                            quoted(first_character(word.substr(stray))), first,
                            dialect.shape.width() - 1 + first,
                            has_one_digit_columns(dialect.shape) ? "121 or 1,2,1" : "10,4,1"));
  }
  if (word.size() > 2 || (word.size() == 2 && word.front() == '0')) {
    const bool is_table = has_one_digit_columns(dialect.shape);
    throw Error(fmt::format(
        "column {} is off the board; {}", quoted(word),
        is_table ? "if it is one cell of a table, add a header that names its column 'position'"
                 : "put commas between the moves, as in 10,4"));
  }
  return std::stoi(std::string(word));
}

bool resembles_columns(std::string_view text, Shape /*shape*/) {
  return has_any_of(text, digits) || without_brackets(text).empty();
}

Entry read_columns(std::string_view text, const Dialect& dialect) {
  text = without_brackets(text);
  const bool decimal = !contains(text, " ") && (text.ends_with(".0") || text.ends_with(".00"));
  const bool exponent = contains(text, "e+") || (text.find('.') == 1 && contains(text, "e1"));
  if (decimal || exponent) {
    throw Error("a spreadsheet has rounded these moves to a number; format their column as text");
  }
  if (has_any_of(text, ",;")) return {play_columns(replaced(text, ";", ","), dialect)};
  std::vector<std::string_view> words;
  const bool numbered = text.starts_with("1.") && contains(text, " ");
  for (std::string_view word : words_of(text)) {
    if (numbered) skip_move_number(word, words.size());
    if (!word.empty()) words.push_back(word);
  }
  return {play_columns(fmt::format("{}", fmt::join(words, ",")), dialect)};
}

void play_square(Game& game, std::string_view& text) {
  const std::string_view letter = first_character(text);
  const std::string names = fmt::format("a to {}", letters[game.shape().width() - 1]);
  if (!made_of(letter, letters)) {
    throw Error(fmt::format("stray character {}; write columns from {}, as in aba or a1 b1 a2",
                            quoted(letter), names));
  }
  text.remove_prefix(1);
  const Column column(letter.front() - 'a');
  const std::string_view row = take_digits(text);
  if (!row.empty() && game.can_play(column) && row != std::to_string(game.height_of(column) + 1)) {
    throw Error(fmt::format("a disc in column {0} lands on {0}{1}, not in row {2}", letter,
                            game.height_of(column) + 1, quoted(row)));
  }
  play_named(game, column, letter, names);
}

bool resembles_letters(std::string_view text, Shape /*shape*/) {
  // After a digit, a letter is a slip among column numbers.
  const std::size_t first = text.find_first_not_of("0123456789[(. ");
  return first != std::string_view::npos && made_of(text.substr(first, 1), letters) &&
         (text.starts_with("1.") || !has_any_of(text.substr(0, first), digits)) &&
         !contains(text, "e+");
}

Entry read_letters(std::string_view text, const Dialect& dialect) {
  Game game(dialect.shape);
  try {
    for (std::string_view word : words_of(without_brackets(text), " \t\n,;")) {
      skip_move_number(word, game.ply());
      while (!word.empty()) play_square(game, word);
    }
  } catch (const Error& error) {
    throw at_next_move(error, game);
  }
  return {std::move(game)};
}

bool resembles_link(std::string_view text, Shape /*shape*/) {
  return contains(text, "://") || (contains(text, "?") && contains(text, "="));
}

std::string percent_decoded(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string code(text.substr(at + 1, 2));
    if (text[at] == '%' && code.size() == 2 && made_of(code, "0123456789abcdef")) {
      plain += static_cast<char>(std::stoi(code, nullptr, 16));
      at += 2;
    } else {
      plain += text[at] == '+' ? ' ' : text[at];
    }
  }
  return plain;
}

Entry read_link(std::string_view text, const Dialect& dialect) {
  constexpr std::array<std::string_view, 4> keys{"pos", "position", "moves", "fen"};
  if (has_any_of(text, " \t")) throw Error("a link cannot hold spaces");
  std::vector<std::string> values;
  for (const std::string_view part : words_of(text, "?&#")) {
    const std::size_t sign = part.find('=');
    if (sign == std::string_view::npos) continue;
    const std::string_view key = part.substr(0, sign);
    check_rule(key, part.substr(sign + 1), dialect.shape);
    if (std::ranges::count(keys, key) > 0) values.push_back(percent_decoded(part.substr(sign + 1)));
  }
  if (values.empty()) throw Error("the link carries no moves; it needs a part such as ?pos=4453");
  if (values.size() > 1) {
    throw Error(fmt::format("the link carries both {} and {}; keep one", quoted(values[0]),
                            quoted(values[1])));
  }
  if (values[0].empty()) return {Game(dialect.shape)};
  if (resembles_link(values[0], dialect.shape)) throw Error("the link carries another link");
  return read_carried(values[0], dialect);
}

}  // namespace

Game play_columns(std::string_view text, const Dialect& dialect) {
  if (dialect.first_column == FirstColumn::one && may_be_rounded(text) &&
      !contains(text.substr(0, kept_digits), "0")) {
    throw Error(std::string(rounding_message));
  }
  Game game(dialect.shape);
  const int first = static_cast<int>(dialect.first_column);
  const std::string names = fmt::format("{} to {}", first, dialect.shape.width() - 1 + first);
  const auto play = [&](std::string_view word) {
    play_named(game, Column(column_number(word, dialect) - first), word, names);
  };
  try {
    if (text.empty() || (has_one_digit_columns(dialect.shape) && !contains(text, ","))) {
      for (; !text.empty(); text.remove_prefix(1)) play(first_character(text));
    } else {
      for (const std::string_view word : split(text, ',')) play(trimmed(word));
    }
  } catch (const Error& error) {
    throw at_next_move(error, game);
  }
  return game;
}

constinit const Form link_form{"a link", resembles_link, read_link};
constinit const Form letters_form{"moves as letters", resembles_letters, read_letters};
constinit const Form columns_form{"moves as numbers", resembles_columns, read_columns};

}  // namespace connectk::notation
