#include "util/json_writer.hpp"

#include <cmath>

#include <fmt/core.h>

#include "util/text.hpp"

namespace connectk {

void JsonObject::write(std::string_view text) {
  fields_ += '"';
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text.front());
    std::size_t length = 1;
    if (byte >= 0x80) {
      const std::string_view character = first_character(text);
      fields_ += is_character(character) ? character : "\\ufffd";
      length = character.size();
    } else if (byte < 0x20 || byte == 0x7f) {
      fields_ += fmt::format("\\u{:04x}", byte);
    } else {
      if (byte == '"' || byte == '\\') fields_ += '\\';
      fields_ += text.front();
    }
    text.remove_prefix(length);
  }
  fields_ += '"';
}

void JsonObject::write(double number) {
  fields_ += std::isfinite(number) ? fmt::format("{}", number) : "null";
}

}  // namespace connectk
