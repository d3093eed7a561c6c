#include "tournament/schedule.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "tournament/formats/formats.hpp"

namespace connectk {

std::unique_ptr<Schedule> make_schedule(const Rules& rules) {
  if (rules.sprt) return make_sprt_match(rules, *rules.sprt);
#define CONNECTK_MAKER(format, name) &make_##format,
  constexpr std::array makers{CONNECTK_FORMATS(CONNECTK_MAKER)};
#undef CONNECTK_MAKER
  return makers[static_cast<int>(rules.format)](rules);
}

GameIndex plan_checked_stage(Schedule& schedule, GameIndex begin, const Results& results) {
  const GameIndex end = schedule.plan_stage(results);
  for (GameIndex index = begin; index < std::min(end, results.end()); ++index) {
    const GameSummary game = results[index];
    const Fixture fixture = schedule.fixture(index);
    const bool as_planned =
        std::cmp_equal(game.first, fixture.first) && std::cmp_equal(game.second, fixture.second);
    if (!game.played() || as_planned) continue;
    throw Error(
        fmt::format("game {0} is between other agents than the schedule now gives, as happens when "
                    "an earlier result has changed; delete the games from id {0} on from "
                    "games.jsonl, and they are played again",
                    index + 1));
  }
  return end;
}

}  // namespace connectk
