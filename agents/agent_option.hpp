// Checks an agent one word at a time, for a reader that knows where each of them stands.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <connectk/error.hpp>
#include <connectk/registry.hpp>

#include "util/text.hpp"

namespace connectk {

// "true" or "false", in any case.
bool parse_boolean(std::string_view text);

// Throws an Error unless the values suit the option. A file must exist, relative to `folder`.
void check_option(const AgentOption& option, std::span<const std::string> values,
                  const std::filesystem::path& folder);

// A type or an option. Throws an Error that names the nearest if there is no such one.
template <class Item>
const Item& find_named(const std::vector<Item>& items, std::string_view name,
                       std::string_view kind) {
  std::vector<std::string_view> names;
  for (const Item& item : items) {
    if (item.name == name) return item;
    names.push_back(item.name);
  }
  throw Error(unknown_word(kind, name, names));
}

}  // namespace connectk
