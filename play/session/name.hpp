// People's names. Whatever was typed becomes short, valid UTF-8 that only ever shows as text.
#pragma once

#include <string>
#include <string_view>

namespace connectk::play {

inline constexpr int longest_name = 24;  // In characters.
inline constexpr std::string_view default_host_name = "Player";

// Spells out control characters and stray bytes, drops the marks that would reorder or break the
// text around the name, and cuts it to length. The result may be empty.
std::string clean_name(std::string_view typed);

// The clean name, unless that is empty.
std::string name_or(std::string_view typed, std::string_view otherwise);

// Whether two people with these names could be mistaken for each other.
bool same_name(std::string_view one, std::string_view other);

}  // namespace connectk::play
