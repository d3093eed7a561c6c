#include "tournament/config/event_header.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "tournament/config/identity.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

std::string exactly(std::chrono::duration<double, std::milli> time) {
  return fmt::format("{}ms", time.count());
}

// The time to load changes no game, and so is left out.
void write_limits(const TimeLimits& limits, const std::string& prefix, GamesHeader& header) {
  if (limits.move_time) header.event[prefix + "move_time"] = exactly(*limits.move_time);
  if (limits.clock) {
    header.event[prefix + "clock"] = exactly(limits.clock->left);
    header.event[prefix + "increment"] = exactly(limits.clock->increment);
  }
  if (limits.margin != TimeLimits().margin) {
    header.event[prefix + "margin"] = exactly(limits.margin);
  }
}

void write_openings(const Config& config, GamesHeader& header) {
  if (config.opening_plies) {
    header.event["plies"] = std::to_string(*config.opening_plies);
  } else {
    header.event["openings"] =
        fmt::format("a file with the hash {:016x}", config.openings.fingerprint());
  }
  if (!config.proven_length) return;
  const bool only_draws = *config.proven_length > config.shape.cells();
  header.event["only"] = only_draws ? "drawn" : "long";
  if (!only_draws) header.event["length"] = std::to_string(*config.proven_length);
}

std::string changed(std::string_view what, std::string_view earlier, std::string_view now) {
  return fmt::format("{} was {} and is now {}", what, printable(earlier), printable(now));
}

std::string setting(const GamesHeader& header, const std::string& key) {
  const auto found = header.event.find(key);
  return found == header.event.end() ? "not set" : found->second;
}

std::optional<std::string> find_setting_conflict(const GamesHeader& earlier, const GamesHeader& now,
                                                 const std::string& key) {
  const std::string was = setting(earlier, key);
  const std::string is = setting(now, key);
  if (was == is || key == "name" || key == "anchor" || key == own_openings_key) return std::nullopt;
  std::string conflict = changed(quoted(key), was, is);
  // Whole numbers compare by their length first.
  const bool grew = std::pair(was.size(), was) < std::pair(is.size(), is);
  if (!grew) return conflict;
  const Format& format = *read_rules(now).format;
  const auto own = std::ranges::find(format.keys, key, &FormatKey::name);
  if (own != format.keys.end() && own->may_grow) return std::nullopt;
  if (key != "games") return conflict;
  if (!format.pairs_by_results) return std::nullopt;
  return conflict + ", and longer matches could change who meets whom in later rounds";
}

}  // namespace

GamesHeader header_of(const Config& config) {
  GamesHeader header{config.shape, {{"name", config.name}, {"seed", std::to_string(config.seed)}}};
  write_rules(config.rules, header);
  write_openings(config, header);
  write_limits(config.limits, "", header);
  for (const Entrant& entrant : config.entrants) {
    if (entrant.has_own_limits) write_limits(entrant.limits, entrant.name + ": ", header);
  }
  return header;
}

std::optional<std::string> find_conflict(const GamesHeader& earlier, const GamesHeader& now) {
  if (earlier.event.empty()) return "its games belong to no tournament";
  if (earlier.shape != now.shape) {
    return changed("the board", describe(earlier.shape), describe(now.shape));
  }
  if (auto conflict = find_setting_conflict(earlier, now, "format")) return conflict;
  for (const GamesHeader* header : {&earlier, &now}) {
    for (const auto& [key, value] : header->event) {
      if (auto conflict = find_setting_conflict(earlier, now, key)) return conflict;
    }
  }
  if (earlier.players.size() != now.players.size()) {
    return changed("the number of agents", std::to_string(earlier.players.size()),
                   std::to_string(now.players.size()));
  }
  for (std::size_t i = 0; i < now.players.size(); ++i) {
    const PlayerRecord& was = earlier.players[i];
    const PlayerRecord& is = now.players[i];
    if (was.name != is.name) {
      return changed(fmt::format("agent {}", i + 1), quoted(was.name), quoted(is.name));
    }
    if (was.agent == is.agent) continue;
    if (const auto file = edited_file(was.agent, is.agent)) {
      return fmt::format("the file {} of agent {} was edited", quoted(*file), quoted(is.name));
    }
    return changed("agent " + quoted(is.name), was.agent, is.agent);
  }
  return std::nullopt;
}

}  // namespace connectk
