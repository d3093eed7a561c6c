// A tournament's config, checked whole and with its defaults filled in.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <connectk/registry.hpp>
#include <connectk/shape.hpp>
#include <connectk/tournament.hpp>

#include "tournament/config/entrants.hpp"
#include "tournament/config/openings.hpp"
#include "tournament/formats/rules.hpp"

namespace connectk {

struct Config {
  std::string name;  // Fit to name a folder.
  Shape shape;
  Rules rules;
  std::uint64_t seed = 1;
  std::optional<int> opening_plies;  // Nothing if the openings come from a file.
  std::filesystem::path opening_file;
  // If set, perfect play from each opening is a draw, or lasts until this move at least.
  std::optional<int> proven_length;
  Openings openings;
  TimeLimits limits;
  std::vector<Entrant> entrants;  // At least two, with different, printable names.
  bool keep_going = false;
  std::optional<std::string> anchor;
  std::map<std::string, std::string> left_out;  // By name, why an agent did not load.
};

// Throws an Error that begins "FILE:LINE: KEY: ".
Config parse_config(std::string_view text, const std::filesystem::path& file,
                    const AgentRegistry& registry, const Preparation& preparation = {});

// As many as its schedule can use.
Openings draw_openings(const Config& config, const Preparation& preparation);

// What a config comes to, and what is doubtful about it, before any game is played.
TournamentPlan plan_of(const Config& config);

}  // namespace connectk
