#include <connectk/notation.hpp>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "core/text.hpp"

namespace connectk {
namespace {

constexpr std::string_view empty_board = "start";

bool has_one_digit_columns(Shape shape) { return shape.width() <= 9; }

Column parse_column(std::string_view word, Shape shape) {
  if (word.empty()) throw Error("a column is missing beside a comma");
  if (const auto stray = word.find_first_not_of("0123456789"); stray != std::string_view::npos) {
    throw Error(fmt::format("stray character {}; write columns from 1 to {}, as in {}",
                            quoted(first_character(word.substr(stray))), shape.width(),
                            has_one_digit_columns(shape) ? "121 or 1,2,1" : "10,4,1"));
  }
  if (word.size() > 2 || (word.size() == 2 && word.front() == '0')) {
    throw Error(fmt::format("column {} is off the board; put commas between the moves, as in 10,4",
                            quoted(word)));
  }
  return Column(std::stoi(std::string(word)) - 1);
}

}  // namespace

std::string format_moves(std::span<const Column> moves, Shape shape) {
  if (moves.empty()) return std::string(empty_board);
  std::string text;
  for (const Column column : moves) {
    if (!has_one_digit_columns(shape) && !text.empty()) text += ',';
    if (column.number() >= 10) text += static_cast<char>('0' + column.number() / 10);
    text += static_cast<char>('0' + column.number() % 10);
  }
  return text;
}

Game parse_moves(std::string_view text, Shape shape) {
  Game game(shape);
  text = trimmed(text);
  if (text.empty() || text == empty_board) return game;
  try {
    if (has_one_digit_columns(shape) && text.find(',') == std::string_view::npos) {
      while (!text.empty()) {
        const std::string_view digit = first_character(text);
        game.play(parse_column(digit, shape));
        text.remove_prefix(digit.size());
      }
    } else {
      for (const auto word : split(text, ',')) game.play(parse_column(trimmed(word), shape));
    }
  } catch (const Error& error) {
    throw error.at(fmt::format("move {}", game.ply() + 1));
  }
  return game;
}

}  // namespace connectk
