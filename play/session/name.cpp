#include "play/session/name.hpp"

#include "util/text.hpp"

namespace connectk::play {
namespace {

// Byte-order marks, line and paragraph separators, and the embeddings, overrides and isolates of
// writing direction. UTF-8 sorts as its code points do.
bool disturbs_layout(std::string_view character) {
  // NOLINTBEGIN(misc-misleading-bidirectional)
  return character == "\ufeff" || (character >= "\xe2\x80\xa8" && character <= "\xe2\x80\xae") ||
         (character >= "\xe2\x81\xa6" && character <= "\xe2\x81\xa9");
  // NOLINTEND(misc-misleading-bidirectional)
}

}  // namespace

std::string clean_name(std::string_view typed) {
  const std::string safe = printable(trimmed(typed));
  std::string name;
  std::string_view rest = safe;
  for (int length = 0; length < longest_name && !rest.empty();) {
    const std::string_view character = first_character(rest);
    rest.remove_prefix(character.size());
    if (disturbs_layout(character)) continue;
    name += character;
    ++length;
  }
  return std::string(trimmed(name));
}

std::string name_or(std::string_view typed, std::string_view otherwise) {
  const std::string name = clean_name(typed);
  return name.empty() ? std::string(otherwise) : name;
}

bool same_name(std::string_view one, std::string_view other) {
  return lower_case(one) == lower_case(other);
}

}  // namespace connectk::play
