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

#include "tournament/openings.hpp"
#include "tournament/schedule.hpp"

namespace connectk {

struct Entrant {
  std::string name;
  AgentSpec spec;
  AgentTraits traits;
  std::optional<std::chrono::nanoseconds> move_time;
};

struct Config {
  std::string name;  // Fit to name a folder.
  Shape shape;
  Format format{};
  int games = 100;  // A pairing; even.
  std::uint64_t seed = 1;
  int opening_plies = 4;
  Openings openings;
  std::optional<std::chrono::nanoseconds> move_time;
  std::vector<Entrant> entrants;  // At least two, with different, printable names.

  std::unique_ptr<Schedule> make_schedule() const {
    return format.make(static_cast<int>(entrants.size()), games);
  }
};

// Both throw an Error that begins "FILE:LINE: KEY: ".
Config read_config(const std::filesystem::path& file, const AgentRegistry& registry);
Config parse_config(std::string_view text, const std::filesystem::path& file,
                    const AgentRegistry& registry);

}  // namespace connectk
