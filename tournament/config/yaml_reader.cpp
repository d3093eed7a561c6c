#include "tournament/config/yaml_reader.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "util/text.hpp"

namespace connectk {
namespace {

using Kind = YamlNode::Kind;

std::string describe(const YamlNode& node) {
  if (node.kind == Kind::scalar) return quoted(node.text);
  if (node.kind == Kind::nothing) return "nothing";
  return node.kind == Kind::list ? "a list" : "a map";
}

}  // namespace

std::string YamlReader::line_of(const YamlNode& node) const {
  return fmt::format("{}:{}", file_, node.line);
}

std::string YamlReader::place_of(const YamlNode& node) const {
  return node.key.empty() ? line_of(node) : line_of(node) + ": " + printable(node.key);
}

void YamlReader::refuse(const YamlNode& node, const std::string& cause) const {
  throw Error(cause).at(place_of(node));
}

void YamlReader::expect(const YamlNode& node, Kind kind, std::string_view what) const {
  if (node.kind != kind) refuse(node, fmt::format("expected {}, not {}", what, describe(node)));
}

void YamlReader::expect_map(const YamlNode& node, std::string_view example,
                            const Keys& keys) const {
  expect(node, Kind::map, fmt::format("keys and values, as in '{}'", example));
  expect_keys(node, keys);
}

void YamlReader::expect_keys(const YamlNode& map, const Keys& keys) const {
  for (const YamlNode& entry : map.children) {
    if (std::ranges::find(keys, entry.key) != keys.end()) continue;
    // In braces, "depth:8" is one word.
    const bool cramped = entry.key.find_first_of(":=") != std::string::npos;
    throw Error(cramped ? fmt::format("write {} as 'key: value', with a space after the colon",
                                      quoted(entry.key))
                        : unknown_word("key", entry.key, keys))
        .at(line_of(entry));
  }
}

const YamlNode& YamlReader::required(const YamlNode& map, std::string_view key) const {
  const YamlNode* const node = map.find(key);
  if (!node) refuse(map, fmt::format("the key '{}' is missing", key));
  return *node;
}

void YamlReader::forbid(const YamlNode& map, std::string_view key, const std::string& cause) const {
  if (const YamlNode* const node = map.find(key)) refuse(*node, cause);
}

}  // namespace connectk
