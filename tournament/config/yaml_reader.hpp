// Takes checked values from a YAML tree. Every refusal is an Error that begins "FILE:LINE: KEY: ".
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <connectk/error.hpp>

#include "tournament/config/yaml_tree.hpp"

namespace connectk {

class YamlReader {
 public:
  using Keys = std::vector<std::string_view>;

  // The file's name, fit for a message. Without one, a refusal has no file and no line.
  explicit YamlReader(std::string file) : file_(std::move(file)) {}

  [[noreturn]] void refuse(const YamlNode& node, const std::string& cause) const;

  void expect(const YamlNode& node, YamlNode::Kind kind, std::string_view what) const;
  void expect_map(const YamlNode& node, std::string_view example, const Keys& keys) const;
  void expect_keys(const YamlNode& map, const Keys& keys) const;
  const YamlNode& required(const YamlNode& map, std::string_view key) const;

  // Refuses the key, if the map has it.
  void forbid(const YamlNode& map, std::string_view key, const std::string& cause) const;

  // Returns work(). An Error from it gains the node's place.
  template <class Work>
  std::invoke_result_t<Work> at(const YamlNode& node, Work work) const {
    try {
      return work();
    } catch (const Error& error) {
      throw placed(error, node);
    }
  }

  template <class Parse>
  std::invoke_result_t<Parse, std::string_view> parsed(const YamlNode& node, Parse parse) const {
    expect(node, YamlNode::Kind::scalar, "one value");
    return at(node, [&] { return parse(node.text); });
  }

  template <class Parse>
  std::optional<std::invoke_result_t<Parse, std::string_view>> optional(const YamlNode& map,
                                                                        std::string_view key,
                                                                        Parse parse) const {
    const YamlNode* const node = map.find(key);
    return node ? std::optional(parsed(*node, parse)) : std::nullopt;
  }

  // Leaves `value` as it is if the map lacks the key.
  template <class Parse, class Value>
  void update(const YamlNode& map, std::string_view key, Parse parse, Value& value) const {
    if (const YamlNode* const node = map.find(key)) value = parsed(*node, parse);
  }

 private:
  Error on_line(const Error& error, const YamlNode& node) const;
  Error placed(const Error& error, const YamlNode& node) const;

  std::string file_;
};

}  // namespace connectk
