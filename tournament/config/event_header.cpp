#include "tournament/config/event_header.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "tournament/config/identity.hpp"
#include "tournament/formats/ladder.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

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
  if (was == is || key == "name" || key == "anchor") return std::nullopt;
  if (key == ladder_steps_key && (is + ' ').starts_with(was + ' ')) return std::nullopt;
  if (key == own_openings_key)
    return "version 0.1 began only one of the two, and chose other openings";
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

std::optional<std::string> find_left_out_conflict(const GamesHeader& earlier,
                                                  const GamesHeader& now) {
  for (const PlayerRecord& player : now.players) {
    if (!earlier.left_out.contains(player.name)) continue;
    return fmt::format(
        "agent {} was left out, and loads now, but only a ladder can take it in late",
        quoted(player.name));
  }
  for (const PlayerRecord& player : earlier.players) {
    if (const auto found = now.left_out.find(player.name); found != now.left_out.end()) {
      return fmt::format("agent {} played, and does not load now", quoted(player.name));
    }
  }
  return std::nullopt;
}

}  // namespace

GamesHeader header_of(const Config& config) {
  GamesHeader header{config.shape, {{"name", config.name}, {"seed", std::to_string(config.seed)}}};
  write_rules(config.rules, header);
  write_openings(config, header);
  header.event.merge(settings_of(config.limits));
  for (const Entrant& entrant : config.entrants) {
    for (const auto& [key, value] : entrant.own_limits)
      header.event[fmt::format("{}: {}", entrant.name, key)] = value;
  }
  header.left_out = config.left_out;
  return header;
}

std::optional<std::string> find_conflict(const GamesHeader& earlier, const GamesHeader& now) {
  if (earlier.event.empty()) return "its games belong to no tournament";
  if (earlier.shape != now.shape) {
    return changed("the board", describe(earlier.shape), describe(now.shape));
  }
  if (auto conflict = find_setting_conflict(earlier, now, "format")) return conflict;
  const bool is_ladder = setting(now, "format") == ladder_format.name;
  if (auto conflict = is_ladder ? std::nullopt : find_left_out_conflict(earlier, now))
    return conflict;
  for (const GamesHeader* header : {&earlier, &now}) {
    for (const auto& [key, value] : header->event) {
      if (auto conflict = find_setting_conflict(earlier, now, key)) return conflict;
    }
  }
  if (earlier.players.size() > now.players.size() ||
      (earlier.players.size() < now.players.size() && !is_ladder)) {
    return changed("the number of agents", std::to_string(earlier.players.size()),
                   std::to_string(now.players.size()));
  }
  for (std::size_t i = 0; i < earlier.players.size(); ++i) {
    const PlayerRecord& was = earlier.players[i];
    const PlayerRecord& is = now.players[i];
    if (plain_name(was) != plain_name(is)) {
      return changed(fmt::format("agent {}", i + 1), quoted(was.name), quoted(is.name));
    }
    if (auto difference = find_difference(was, is)) return difference;
  }
  return std::nullopt;
}

}  // namespace connectk
