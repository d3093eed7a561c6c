#include <connectk/notation.hpp>

#include "core/notation/forms.hpp"
#include "util/text.hpp"

namespace connectk {

std::string format_moves(std::span<const Column> moves, Shape shape) {
  if (moves.empty()) return std::string(notation::empty_board);
  std::string text;
  for (const Column column : moves) {
    if (!notation::has_one_digit_columns(shape) && !text.empty()) text += ',';
    if (column.number() >= 10) text += static_cast<char>('0' + column.number() / 10);
    text += static_cast<char>('0' + column.number() % 10);
  }
  return text;
}

Game parse_moves(std::string_view text, Shape shape) {
  text = trimmed(text);
  return text == notation::empty_board ? Game(shape) : notation::play_columns(text, {shape});
}

std::string format_position(const Game& game) {
  return game.setup().empty() ? format_moves(game.moves(), game.shape())
                              : notation::format_fen(game);
}

Game parse_position(std::string_view text, Shape shape, FirstColumn first) {
  return read_entry(text, {shape, first}).game;
}

}  // namespace connectk
