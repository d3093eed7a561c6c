#include "tournament/rules.hpp"

#include <algorithm>
#include <array>
#include <string>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "core/quantities.hpp"
#include "core/text.hpp"
#include "tournament/results.hpp"

namespace connectk {
namespace {

#define CONNECTK_NAME(format, name) std::string_view(name),
constexpr std::array format_names{CONNECTK_FORMATS(CONNECTK_NAME)};
#undef CONNECTK_NAME

template <class Parse>
auto setting(const GamesHeader& header, const std::string& key, Parse parse) {
  const auto found = header.event.find(key);
  if (found == header.event.end()) throw Error("the header's event lacks " + quoted(key));
  try {
    return parse(found->second);
  } catch (const Error& error) {
    throw error.at("the header's " + quoted(key));
  }
}

int integer(const GamesHeader& header, const std::string& key, int least, std::int64_t most) {
  return setting(header, key, [&](std::string_view text) {
    return static_cast<int>(parse_integer(text, least, most));
  });
}

Sprt read_sprt(const GamesHeader& header) {
  const auto elo = [](std::string_view text) {
    return parse_real(text, -max_sprt_elo, max_sprt_elo);
  };
  const auto risk = [](std::string_view text) {
    return parse_real(text, least_sprt_risk, most_sprt_risk);
  };
  return {setting(header, "model", parse_elo_model), setting(header, "elo0", elo),
          setting(header, "elo1", elo), setting(header, "alpha", risk),
          setting(header, "beta", risk)};
}

}  // namespace

std::string_view name_of(Format format) {
  return format_names.at(static_cast<std::size_t>(format));
}

Format parse_format(std::string_view name) {
  const auto* const found = std::ranges::find(format_names, name);
  if (found == format_names.end()) throw Error(unknown_word("format", name, format_names));
  return static_cast<Format>(found - format_names.begin());
}

void write_rules(const Rules& rules, GamesHeader& header) {
  const auto set = [&](const std::string& key, const auto& value) {
    header.event[key] = fmt::format("{}", value);
  };
  header.players = rules.players;
  set("format", name_of(rules.format));
  set("games", rules.games);
  if (rules.format == Format::gauntlet) set("challengers", rules.challengers);
  if (rules.format == Format::swiss) set("rounds", rules.rounds);
  if (rules.format == Format::knockout) set("tiebreak_pairs", rules.tiebreak_pairs);
  if (!rules.sprt) return;
  set("model", name_of(rules.sprt->model));
  set("elo0", rules.sprt->elo0);
  set("elo1", rules.sprt->elo1);
  set("alpha", rules.sprt->alpha);
  set("beta", rules.sprt->beta);
}

Rules read_rules(const GamesHeader& header) {
  if (header.event.empty()) throw Error("these games belong to no tournament");
  Rules rules{setting(header, "format", parse_format), header.players,
              integer(header, "games", 2, max_games)};
  if (rules.agents() < 2 || rules.agents() > max_agents || rules.games % 2 != 0) {
    throw Error(
        fmt::format("the header must have 2 to {} players and an even 'games'", max_agents));
  }
  if (rules.format == Format::gauntlet) {
    rules.challengers = integer(header, "challengers", 1, rules.agents() - 1);
  }
  if (rules.format == Format::swiss) rules.rounds = integer(header, "rounds", 1, rules.agents());
  if (rules.format == Format::knockout) {
    rules.tiebreak_pairs = integer(header, "tiebreak_pairs", 0, max_tiebreak_pairs);
  }
  if (header.event.contains("elo0") && rules.agents() == 2) rules.sprt = read_sprt(header);
  return rules;
}

}  // namespace connectk
