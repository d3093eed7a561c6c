// Small tools for text that came from users. It is taken to be UTF-8, but may be anything.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "util/unicode.hpp"

namespace connectk {

std::string_view trimmed(std::string_view text);

// Keeps empty parts: "a,,b" has three.
std::vector<std::string_view> split(std::string_view text, char separator);

// The parts between runs of any of the `separators`; none is empty.
std::vector<std::string_view> words_of(std::string_view text, std::string_view separators = " \t");

bool contains(std::string_view text, std::string_view part);
bool has_any_of(std::string_view text, std::string_view bytes);

// Whether the text is not empty, and holds nothing but these bytes.
bool made_of(std::string_view text, std::string_view bytes);

std::string replaced(std::string_view text, std::string_view part, std::string_view by);

// Changes ASCII letters only.
std::string lower_case(std::string_view text);

// For a message: printable, cut short if it is long, and in single quotes.
struct Quote {
  std::string operator()(std::string_view text) const;
};
// An object, so that a std::string argument cannot find std::quoted instead.
inline constexpr Quote quoted;

// "1,234,567".
std::string with_commas(std::int64_t number);

// "1 game", "2,000 games".
std::string counted(std::int64_t number, std::string_view noun);

// The one of `words` that takes the fewest edits to reach, unless over a third of it would change.
std::optional<std::string_view> nearest_word(std::string_view word,
                                             std::span<const std::string_view> words);

// "unknown key 'gmes'; did you mean 'games'? The choices are: games, seed".
std::string unknown_word(std::string_view kind, std::string_view word,
                         std::span<const std::string_view> choices);

// The word's place among the choices. Throws an Error with unknown_word() if it has none.
std::size_t find_word(std::string_view kind, std::string_view word,
                      std::span<const std::string_view> choices);

// "the book has version 2, but this connectk reads version 1".
std::string unknown_version(std::string_view kind, std::string_view found, int known);

}  // namespace connectk
