#include "tournament/formats/rules.hpp"

#include <string>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "tournament/formats/ladder.hpp"
#include "tournament/run/results.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

template <class Parse>
auto read_key(const GamesHeader& header, const std::string& key, Parse parse) {
  const auto found = header.event.find(key);
  if (found == header.event.end()) throw Error("the header's event lacks " + quoted(key));
  try {
    return parse(found->second);
  } catch (const Error& error) {
    throw error.at("the header's " + quoted(key));
  }
}

Sprt read_sprt(const GamesHeader& header) {
  const auto elo = [](std::string_view text) {
    return parse_real(text, -max_sprt_elo, max_sprt_elo);
  };
  const auto risk = [](std::string_view text) {
    return parse_real(text, least_sprt_risk, most_sprt_risk);
  };
  return {read_key(header, "model", parse_elo_model), read_key(header, "elo0", elo),
          read_key(header, "elo1", elo), read_key(header, "alpha", risk),
          read_key(header, "beta", risk)};
}

}  // namespace

const Format* parse_format(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Format* format : all_formats) {
    if (format->name == name) return format;
    names.push_back(format->name);
  }
  throw Error(unknown_word("format", name, names));
}

int Rules::number_of(std::string_view name) const {
  std::vector<std::string_view> names;
  names.reserve(players.size());
  for (const PlayerRecord& player : players) names.emplace_back(player.name);
  return static_cast<int>(find_word("agent", name, names));
}

int Rules::setting(const FormatKey& key) const {
  const auto found = settings.find(key.name);
  return found == settings.end() ? key.values(agents()).usual : found->second;
}

void Rules::set(const FormatKey& key, std::string_view text) {
  const FormatKey::Values values = key.values(agents());
  settings[key.name] = static_cast<int>(parse_integer(text, values.least, values.most));
}

void write_rules(const Rules& rules, GamesHeader& header) {
  const auto set = [&](std::string_view key, const auto& value) {
    header.event[std::string(key)] = fmt::format("{}", value);
  };
  header.players = rules.players;
  set("format", rules.format->name);
  set("games", rules.games);
  for (const FormatKey& key : rules.format->keys) set(key.name, rules.setting(key));
  if (rules.anchor) set("anchor", rules.players[*rules.anchor].name);
  if (!rules.steps.empty()) set(ladder_steps_key, format_steps(rules.steps));
  if (!rules.shared_openings) set(own_openings_key, "true");
  if (!rules.sprt) return;
  set("model", name_of(rules.sprt->model));
  set("elo0", rules.sprt->elo0);
  set("elo1", rules.sprt->elo1);
  set("alpha", rules.sprt->alpha);
  set("beta", rules.sprt->beta);
}

Rules read_rules(const GamesHeader& header) {
  if (header.event.empty()) throw Error("these games belong to no tournament");
  const auto games = [](std::string_view text) {
    return static_cast<int>(parse_integer(text, 2, max_games));
  };
  Rules rules{read_key(header, "format", parse_format), header.players,
              read_key(header, "games", games)};
  if (rules.agents() < 2 || rules.agents() > max_agents || rules.games % 2 != 0) {
    throw Error(
        fmt::format("the header must have 2 to {} players and an even 'games'", max_agents));
  }
  for (const FormatKey& key : rules.format->keys) {
    read_key(header, std::string(key.name), [&](std::string_view text) { rules.set(key, text); });
  }
  if (header.event.contains("elo0") && rules.agents() == 2) rules.sprt = read_sprt(header);
  if (header.event.contains("anchor")) {
    rules.anchor =
        read_key(header, "anchor", [&](std::string_view name) { return rules.number_of(name); });
  }
  if (rules.format == &ladder_format) {
    rules.steps = read_key(header, ladder_steps_key, [&](std::string_view text) {
      return parse_steps(text, rules.agents());
    });
  }
  rules.shared_openings = !header.event.contains(own_openings_key);
  return rules;
}

}  // namespace connectk
