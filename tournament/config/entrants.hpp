// The list of agents in a config. An entry is a map, a text as on the command line, or a map with
// `each`, which stands for all the bots that a pattern matches.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <connectk/error.hpp>
#include <connectk/registry.hpp>

#include "tournament/config/time_limits.hpp"
#include "tournament/config/yaml_reader.hpp"

namespace connectk {

class LoadedFiles;

struct Entrant {
  std::string name;
  AgentSpec spec;
  AgentTraits traits;
  TimeLimits limits;
  std::map<std::string, std::string> own_limits;  // All of its settings, if it sets any itself.
  // Why it cannot load, such as a missing file. It is told with the faults of the other bots.
  std::optional<Error> fault;
  std::shared_ptr<LoadedFiles> files;  // Of an external bot, once it is tried.
};

struct EntryRules {
  std::filesystem::path folder;  // Where paths start.
  TimeLimits limits;
  bool kaggle = false;
  bool keep_going = false;
};

// Throws an Error unless it is short and printable.
std::string parse_name(std::string_view text);

// Whether the text is meant for a bot's file or folder, and not for a type with its options.
bool is_bot_path(const std::string& text, const std::filesystem::path& folder,
                 const AgentRegistry& registry);

// Whether it is a folder that a tool left among the bots.
bool is_litter(const std::string& path);

// At least two, with different, printable names.
std::vector<Entrant> read_entrants(const YamlReader& reader, const YamlNode& list,
                                   const AgentRegistry& registry, const EntryRules& rules);

}  // namespace connectk
