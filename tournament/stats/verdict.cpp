#include "tournament/stats/verdict.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "util/text.hpp"

namespace connectk {
namespace {

// An interval narrows with the root of the games. This aims past the point where it would just
// clear zero, since the lead is itself uncertain.
std::int64_t games_to_clear_zero(const Rating& gap, std::int64_t games) {
  const double needed = std::pow((gap.elo - gap.low) / std::max(gap.elo, 1.0), 2);
  return games * static_cast<std::int64_t>(std::ceil(std::clamp(2 * needed, 2.0, 10.0)));
}

std::string how_sure(double chance) {
  return chance > 0.99 ? "over 99%" : fmt::format("{:.0f}%", 100 * chance);
}

std::string their_games(const Standing& best, const Standing& next) {
  const Tally& tally = best.against[1];
  std::string text = fmt::format("Against {}, {} won {}, drew {} and lost {} of {}", next.name,
                                 best.name, with_commas(tally.wins), with_commas(tally.draws),
                                 with_commas(tally.losses), counted(tally.games(), "game"));
  for (const Standing* agent : {&best, &next}) {
    if (agent->forfeits > 0)
      text += fmt::format(", and {} forfeited {}", agent->name, counted(agent->forfeits, "game"));
  }
  return text + '.';
}

}  // namespace

Verdict verdict_on(const Standings& standings) {
  const Standing& best = standings.agents[0];
  const Standing& next = standings.agents[1];
  const Rating gap = best.gap.value_or(Rating());
  const std::string sure = how_sure(best.above_next.value_or(0.5));
  const std::string lead =
      fmt::format("about {:.0f} Elo (95% interval {:+.0f} to {:+.0f})", gap.elo, gap.low, gap.high);
  std::string games = their_games(best, next);
  if (standings.rated_games < standings.games)
    games += " A game that was only repeated counts once.";
  if (next.forfeits == next.total.games()) {
    return {
        fmt::format("{} That tells nothing of its strength; its log says why it failed.", games)};
  }
  if (gap.low > 0) {
    const char* const relation =
        standings.agents.size() > 2 ? "the strongest, ahead of" : "stronger than";
    const std::string by = best.gap_from_prior ? fmt::format("at least {:.0f} Elo", gap.low) : lead;
    return {fmt::format("{} {} is {} {}, by {}; that is {} sure.", games, best.name, relation,
                        next.name, by, sure)};
  }
  if (standings.sprt && standings.sprt->accepted) {
    return {fmt::format(
        "{} The test found {}: {} leads {} by {}, and is the stronger with a chance of {}.", games,
        standings.sprt->accepted == 1 ? "that the agent named first is stronger"
                                      : "no gain for the agent named first",
        best.name, next.name, lead, sure)};
  }
  Verdict verdict{
      gap.elo < 0.5
          ? fmt::format(
                "{} It is not yet sure which is stronger: they are level, give or take {:.0f} Elo.",
                games, gap.high)
          : fmt::format(
                "{} It is not yet sure which is stronger: {} leads {} by {}, and is the stronger "
                "with a chance of {}.",
                games, best.name, next.name, lead, sure)};
  verdict.needs_openings = 2 * standings.rated_games < standings.games;
  if (!verdict.needs_openings)
    verdict.games_to_tell = games_to_clear_zero(gap, best.against[1].games());
  return verdict;
}

}  // namespace connectk
