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

Error YamlReader::on_line(const Error& error, const YamlNode& node) const {
  return file_.empty() ? error : error.at(fmt::format("{}:{}", file_, node.line));
}

Error YamlReader::placed(const Error& error, const YamlNode& node) const {
  return on_line(node.key.empty() ? error : error.at(printable(node.key)), node);
}

void YamlReader::refuse(const YamlNode& node, const std::string& cause) const {
  throw placed(Error(cause), node);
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
    throw on_line(
        Error(cramped ? fmt::format("write {} as 'key: value', with a space after the colon",
                                    quoted(entry.key))
                      : unknown_word("key", entry.key, keys)),
        entry);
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
