#include "tournament/formats/schedule.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "tournament/formats/sprt_match.hpp"

namespace connectk {

std::unique_ptr<Schedule> make_schedule(const Rules& rules) {
  return rules.sprt ? make_sprt_match(rules, *rules.sprt) : rules.format->make(rules);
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
