#include "tournament/stats/event_summary.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <connectk/error.hpp>

#include "tournament/formats/ladder.hpp"
#include "tournament/formats/schedule.hpp"
#include "tournament/stats/standings.hpp"
#include "util/text.hpp"

namespace connectk {

GameIndex games_of(const GamesHeader& header) {
  const GameIndex games = make_schedule(read_rules(header))->games();
  if (games > max_games) {
    throw Error("the header describes an event of more than " + counted(max_games, "game"));
  }
  return games;
}

EventSummary summarize(const GamesHeader& header, const Results& results) {
  const Rules rules = read_rules(header);
  const std::unique_ptr<Schedule> schedule = make_schedule(rules);
  EventSummary summary;
  std::vector<IdRange>& missing = summary.missing;
  for (GameIndex index = 0; missing.empty();) {
    const GameIndex end = plan_checked_stage(*schedule, index, results);
    if (end == index) break;
    for (; index < end; ++index) {
      if (results[index].played() || is_cancelled(rules, *schedule, index)) continue;
      if (missing.empty() || missing.back().last != index) missing.push_back({index + 1});
      missing.back().last = index + 1;
      ++summary.missing_games;
    }
  }
  summary.standings = compute_standings(header.players, results, schedule->ruling(), rules.anchor);
  summary.standings.left_out = header.left_out;
  std::vector<std::string_view> removed;
  for (const PlayerRecord& player : header.players) {
    if (player.retired && plain_name(player) == player.name) removed.push_back(player.name);
  }
  if (!removed.empty()) {
    summary.standings.notes.push_back(
        fmt::format("No longer playing: {}.", fmt::join(removed, ", ")));
  }
  return summary;
}

std::string format_ranges(std::span<const IdRange> ranges) {
  constexpr std::size_t most = 10;
  std::string text;
  for (const auto [first, last] : ranges.first(std::min(ranges.size(), most))) {
    if (!text.empty()) text += ", ";
    text += first == last ? std::to_string(first) : fmt::format("{}-{}", first, last);
  }
  if (ranges.size() <= most) return text;
  return text + " and " + counted(static_cast<std::int64_t>(ranges.size() - most), "more range");
}

}  // namespace connectk
