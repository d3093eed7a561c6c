// How the header of games.jsonl names an agent, so that a later run can tell if it is another.
#pragma once

#include <string>

#include <connectk/registry.hpp>

namespace connectk {

// "alphabeta:depth=8", or with a hash of a bot's file, "kaggle:file=mine.py@1f3a...".
std::string identity_of(const AgentSpec& spec);

}  // namespace connectk
