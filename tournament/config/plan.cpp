// Tells a user what a config comes to.
#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "tournament/config/config.hpp"
#include "tournament/formats/schedule.hpp"
#include "tournament/run/runner.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

std::string describe(const TimeLimits& limits) {
  std::string text;
  if (limits.move_time) text = format_duration(*limits.move_time) + " a move";
  if (limits.move_time && limits.overage && limits.overage->count() > 0)
    text += " and a bank of " + format_duration(*limits.overage);
  if (limits.move_time && limits.clock) text += " and ";
  if (limits.clock) {
    text += format_duration(limits.clock->left) + " a game";
    const std::chrono::nanoseconds increment = limits.clock->increment;
    if (increment.count() > 0) text += " plus " + format_duration(increment) + " a move";
  }
  return text;
}

// Only an external bot can lose on time, so only it has a margin.
std::string describe_limits(const Config& config) {
  std::map<std::string, std::vector<std::string>> names;
  for (const Entrant& entrant : config.entrants) {
    std::string text = describe(entrant.limits);
    if (text.empty()) continue;
    if (entrant.traits.holds_process) {
      const std::chrono::nanoseconds margin = entrant.limits.margin;
      text +=
          margin.count() > 0 ? " with a margin of " + format_duration(margin) : " with no margin";
    }
    names[text].push_back(entrant.name);
  }
  std::string all;
  for (const auto& [text, group] : names) {
    const std::string who = group.size() == 1 ? group[0] : counted(std::ssize(group), "agent");
    all += fmt::format("{}{} for {}", all.empty() ? "" : "; ", text, who);
  }
  return all;
}

std::vector<std::string> opening_warnings(const Config& config, int wanted) {
  const Openings& openings = config.openings;
  std::vector<std::string> warnings = openings.notes();
  if (openings.repeats() > 0) {
    warnings.push_back(fmt::format(
        "left out {} of the file, as the same position or the mirror image of an earlier one",
        counted(openings.repeats(), "opening")));
  }
  // The empty board was asked for, and chance makes the games differ.
  const bool varied =
      config.opening_plies == 0 && std::ranges::all_of(config.rules.players, &PlayerRecord::random);
  if (config.opening_plies == 0 && wanted > 1 && !varied) {
    warnings.emplace_back(
        "every game starts from the empty board, so the openings run out after 1 and repeat; a "
        "repeated game counts once, unless an agent plays by chance");
  } else if (openings.size() < wanted && !varied) {
    warnings.push_back(
        fmt::format("the event can use {}, but they run out after {} and repeat; {} for more",
                    counted(wanted, "opening"), with_commas(openings.size()),
                    config.opening_plies ? "raise 'plies' under 'openings'" : "extend the file"));
  }
  return warnings;
}

}  // namespace

TournamentPlan plan_of(const Config& config) {
  const Rules& rules = config.rules;
  const std::unique_ptr<Schedule> schedule = make_schedule(rules);
  return {
      .name = config.name,
      .format = rules.sprt ? "SPRT match" : std::string(rules.format->name),
      .shape = config.shape,
      .agents = static_cast<int>(std::ranges::count(rules.players, false, &PlayerRecord::retired)),
      .games = schedule->games(),
      .may_end_early = schedule->may_end_early(),
      .openings = std::min(config.openings.size(), schedule->openings()),
      .limits = describe_limits(config),
      .most_concurrency = most_concurrency(config),
      .warnings = opening_warnings(config, schedule->openings())};
}

}  // namespace connectk
