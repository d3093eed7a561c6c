#include "tournament/event_header.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace connectk {
namespace {

std::string describe(const AgentSpec& spec) {
  std::string text = spec.type;
  char separator = ':';
  for (const auto& [key, values] : spec.options) {
    for (const std::string& value : values) {
      text += fmt::format("{}{}={}", separator, key, value);
      separator = ',';
    }
  }
  return text;
}

std::string changed(std::string_view what, std::string_view earlier, std::string_view now) {
  return fmt::format("{} was {} and is now {}", what, printable(earlier), printable(now));
}

std::string setting(const GamesHeader& header, const std::string& key) {
  const auto found = header.event.find(key);
  return found == header.event.end() ? "not set" : found->second;
}

bool may_change(std::string_view key, std::string_view earlier, std::string_view now) {
  // Whole numbers compare by their length first.
  return key == "name" ||
         (key == "games" && std::pair(earlier.size(), earlier) < std::pair(now.size(), now));
}

}  // namespace

GamesHeader header_of(const Config& config) {
  GamesHeader header{config.shape,
                     {{"name", config.name},
                      {"format", std::string(config.format.name)},
                      {"games", std::to_string(config.games)},
                      {"seed", std::to_string(config.seed)},
                      {"plies", std::to_string(config.opening_plies)}}};
  if (config.move_time) {
    const std::chrono::duration<double, std::milli> time = *config.move_time;
    header.event["move_time"] = fmt::format("{}ms", time.count());
  }
  for (const Entrant& entrant : config.entrants) {
    header.players.push_back({entrant.name, describe(entrant.spec), entrant.traits.random});
  }
  return header;
}

std::optional<std::string> find_conflict(const GamesHeader& earlier, const GamesHeader& now) {
  if (earlier.event.empty()) return "its games belong to no tournament";
  if (earlier.shape != now.shape) {
    return changed("the board", describe(earlier.shape), describe(now.shape));
  }
  for (const GamesHeader* header : {&earlier, &now}) {
    for (const auto& [key, value] : header->event) {
      const std::string was = setting(earlier, key);
      const std::string is = setting(now, key);
      if (was != is && !may_change(key, was, is)) return changed(quoted(key), was, is);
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
    if (was.agent != is.agent) return changed("agent " + quoted(is.name), was.agent, is.agent);
  }
  return std::nullopt;
}

}  // namespace connectk
