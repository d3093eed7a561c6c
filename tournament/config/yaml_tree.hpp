// A YAML file as a plain, finite tree that knows its line numbers. Aliases and "<<" merges are
// already applied, no map repeats a key, and values stay text for the parsers in util/.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace connectk {

inline constexpr std::size_t max_yaml_bytes = std::size_t{256} << 10;
inline constexpr std::size_t max_yaml_depth = 16;
inline constexpr std::size_t max_yaml_nodes = 50'000;

struct YamlNode {
  enum class Kind : std::uint8_t { nothing, scalar, list, map };

  Kind kind = Kind::nothing;
  int line = 1;     // In a map, the line of the key.
  std::string key;  // Empty outside a map.
  std::string text;
  std::vector<YamlNode> children;

  // Null if this map has no such key.
  const YamlNode* find(std::string_view name) const;
};

// Throws an Error that begins "FILE:LINE: ".
YamlNode parse_yaml(std::string_view text, const std::string& file);

}  // namespace connectk
