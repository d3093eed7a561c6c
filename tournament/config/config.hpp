// A tournament's config, checked whole and with its defaults filled in.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <connectk/registry.hpp>
#include <connectk/shape.hpp>
#include <connectk/tournament.hpp>

#include "agents/default_limits.hpp"
#include "tournament/config/openings.hpp"
#include "tournament/formats/rules.hpp"

namespace connectk {

struct TimeLimits {
  std::optional<std::chrono::nanoseconds> move_time;
  std::optional<GameClock> clock;
  // A bank for each game, from which the time over `move_time` is taken.
  std::optional<std::chrono::nanoseconds> overage;
  std::chrono::nanoseconds margin = default_margin;
  std::chrono::nanoseconds load_time = LoadLimits().time;
};

struct Entrant {
  std::string name;
  AgentSpec spec;
  AgentTraits traits;
  TimeLimits limits;
  bool has_own_limits = false;
};

struct Config {
  std::string name;  // Fit to name a folder.
  Shape shape;
  Rules rules;
  std::uint64_t seed = 1;
  std::optional<int> opening_plies;  // Nothing if the openings come from a file.
  // If set, perfect play from each opening is a draw, or lasts until this move at least.
  std::optional<int> proven_length;
  Openings openings;
  TimeLimits limits;
  std::vector<Entrant> entrants;  // At least two, with different, printable names.
};

// Throws an Error that begins "FILE:LINE: KEY: ".
Config parse_config(std::string_view text, const std::filesystem::path& file,
                    const AgentRegistry& registry, const Preparation& preparation = {});

// What a config comes to, and what is doubtful about it, before any game is played.
TournamentPlan plan_of(const Config& config);

}  // namespace connectk
