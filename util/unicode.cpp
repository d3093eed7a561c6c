#include "util/unicode.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>

#include <fmt/core.h>
#include <utf8proc.h>

#include "util/text.hpp"

namespace connectk {
namespace {

struct Character {
  std::string_view bytes;
  utf8proc_int32_t code = -1;  // Of a stray byte.
};

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

Character take_character(std::string_view& text) {
  Character character;
  const auto length = utf8proc_iterate(bytes_of(text), std::ssize(text), &character.code);
  character.bytes = text.substr(0, std::max<utf8proc_ssize_t>(1, length));
  text.remove_prefix(character.bytes.size());
  return character;
}

bool is_invisible(utf8proc_int32_t code) {
  const utf8proc_category_t category = utf8proc_category(code);
  constexpr utf8proc_int32_t blank_braille = 0x2800;
  return code >= 0x80 && (category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_ZL ||
                          category == UTF8PROC_CATEGORY_ZP ||
                          utf8proc_get_property(code)->ignorable || code == blank_braille);
}

bool joins(utf8proc_int32_t code) {
  const unsigned kind = utf8proc_get_property(code)->boundclass;
  return kind == UTF8PROC_BOUNDCLASS_EXTEND || kind == UTF8PROC_BOUNDCLASS_ZWJ;
}

// Puts instead(code) in the place of each invisible character.
template <class Instead>
std::string replace_invisible(std::string_view text, Instead instead) {
  std::string result;
  for (bool may_join = false; !text.empty();) {
    const auto [bytes, code] = take_character(text);
    const bool hidden = is_invisible(code) && !(may_join && joins(code));
    hidden ? result.append(instead(code)) : result.append(bytes);
    may_join = !hidden && code >= 0x80;
  }
  return result;
}

// Text that is not UTF-8 comes back as it is.
std::string mapped(std::string_view text, int options) {
  utf8proc_uint8_t* result = nullptr;
  const auto size =
      utf8proc_map(bytes_of(text), std::ssize(text), &result,
                   static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                                                  UTF8PROC_IGNORE | options));  // NOLINT
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(result, std::free);
  return size < 0 ? std::string(text) : std::string(result, result + size);
}

}  // namespace

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xef\xbb\xbf";
  return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

std::string_view first_character(std::string_view text) { return take_character(text).bytes; }

bool is_character(std::string_view character) { return take_character(character).code >= 0; }

int text_width(std::string_view text) {
  int width = 0;
  while (!text.empty()) width += utf8proc_charwidth(take_character(text).code);
  return width;
}

std::string revealed(std::string_view text) {
  return replace_invisible(text, [](utf8proc_int32_t code) {
    return code > 0xffff ? fmt::format("\\U{:08x}", code) : fmt::format("\\u{:04x}", code);
  });
}

std::string without_invisible(std::string_view text) {
  return replace_invisible(text, [](utf8proc_int32_t /*code*/) { return ""; });
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const auto [bytes, code] = take_character(text);
    if (code >= 0 && utf8proc_category(code) != UTF8PROC_CATEGORY_CC) {
      safe += bytes;
    } else {
      for (const unsigned char byte : bytes) safe += fmt::format("\\x{:02x}", byte);
    }
  }
  return revealed(safe);
}

std::string appearance(std::string_view text) { return std::string(trimmed(mapped(text, 0))); }

std::string folded(std::string_view text) { return mapped(text, UTF8PROC_CASEFOLD); }

}  // namespace connectk
