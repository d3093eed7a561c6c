#include "play/session/name.hpp"

#include "util/text.hpp"

namespace connectk::play {

std::string clean_name(std::string_view typed) {
  const std::string safe = printable(trimmed(without_invisible(typed)));
  std::size_t kept = 0;
  for (int n = 0; n < longest_name; ++n)
    kept += first_character(std::string_view(safe).substr(kept)).size();
  return std::string(trimmed(safe.substr(0, kept)));
}

std::string name_or(std::string_view typed, std::string_view otherwise) {
  const std::string name = clean_name(typed);
  return name.empty() ? std::string(otherwise) : name;
}

bool same_name(std::string_view one, std::string_view other) {
  return folded(one) == folded(other);
}

}  // namespace connectk::play
