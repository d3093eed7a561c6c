// The forms in which people write a position; docs/positions.md has an example of each. A form is
// two functions: whether a text seems meant as it, legal or not, and a reader, which throws an
// Error unless the text is a legal position. All text here is normalized() and trimmed.
#pragma once

#include <functional>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <connectk/error.hpp>

#include "core/notation/entry.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace connectk::notation {

inline constexpr std::string_view digits = "0123456789";
inline constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
inline constexpr std::string_view separators = " \t,;";
inline constexpr std::string_view empty_board = "start";

using Test = bool(std::string_view text, Shape shape);
Test resembles_json, resembles_link, resembles_fen, resembles_uci, resembles_board, resembles_moves;

using Read = Entry(std::string_view text, const ReadOptions& options);
Read read_json, read_link, read_fen, read_uci, read_board, read_moves;

// What a link or JSON carries, which may be in any form but JSON.
Entry read_carried(std::string_view text, ReadOptions options);

// A score, or "win", "draw" or "loss". The word "unknown" claims nothing.
Claim read_claim(std::string_view word, Shape shape);

// In lower case, with plain spaces, quotes and minus signs for those that word processors put in.
std::string normalized(std::string_view text);

// Where the columns can be written without separators.
constexpr bool has_one_digit_columns(Shape shape) { return shape.width() <= 9; }

// The board alone, as in "7/7/7/7/3y3/2yrr2".
std::string format_fen(const Game& game);
std::string format_fen(Shape shape, const std::function<char(Cell)>& letter_at);

constexpr char fen_letter(std::optional<Player> disc) {
  if (!disc) return '.';
  return disc == Player::first ? 'r' : 'y';
}

std::optional<Entry> if_legal(auto read) {
  try {
    return read();
  } catch (const Error&) {
    return std::nullopt;
  }
}

template <class... Arguments>
Error refusal(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  return Error(fmt::format(message, std::forward<Arguments>(arguments)...));
}

std::string joined(const auto& parts, std::string_view between) {
  return fmt::format("{}", fmt::join(parts, between));
}

// Whether the word is in the list, whose words stand between spaces: " one two ".
inline bool is_one_of(std::string_view word, std::string_view list) {
  return !word.empty() && !contains(word, " ") && contains(list, ' ' + std::string(word) + ' ');
}

}  // namespace connectk::notation
