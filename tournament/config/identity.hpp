// How the header of games.jsonl names an agent, so that a later run can tell if it is another.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <connectk/registry.hpp>

namespace connectk {

// "alphabeta:depth=8", or with a hash of a bot's file, "kaggle:file=mine.py@1f3a...".
std::string identity_of(const AgentSpec& spec);

// The file's name, if two identities first differ in the hash of one.
std::optional<std::string_view> edited_file(std::string_view one, std::string_view other);

}  // namespace connectk
