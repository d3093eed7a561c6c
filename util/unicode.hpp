// The characters of text, by utf8proc. Text is taken to be UTF-8, but may be anything: a stray byte
// counts as a character of its own.
#pragma once

#include <string>
#include <string_view>

namespace connectk {

std::string_view without_byte_order_mark(std::string_view text);

// The bytes of the first character, or the first byte alone if it begins none.
std::string_view first_character(std::string_view text);

// Whether a result of first_character() is a whole character rather than a stray byte.
bool is_character(std::string_view character);

// The columns that printable text takes on a terminal.
int text_width(std::string_view text);

// Spells out, as \u200b, the characters that do not show or that turn the text around. A joiner or
// a variation selector stays where a script or an emoji may need it: after a character not ASCII.
std::string revealed(std::string_view text);

// Leaves out the same characters.
std::string without_invisible(std::string_view text);

// Safe for a terminal: revealed, and with control characters and stray bytes spelled out as \xNN.
std::string printable(std::string_view text);

// The same for names that look the same: in NFKC, and with nothing that does not show.
std::string appearance(std::string_view text);

// In NFKC, and without case.
std::string folded(std::string_view text);

}  // namespace connectk
