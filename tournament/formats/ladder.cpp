#include "tournament/formats/ladder.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "tournament/formats/stage.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

constexpr std::size_t most_steps = 2000;

class Ladder final : public Schedule {
 public:
  explicit Ladder(const Rules& rules) {
    const auto agents = static_cast<std::size_t>(rules.agents());
    std::vector<int> pairs_given(agents * agents);
    for (const auto& [players, games] : rules.steps) {
      std::map<int, std::vector<Pairing>> short_of_games;  // By the pairs that they have.
      for (auto one = players.begin(); one != players.end(); ++one) {
        for (auto other = one + 1; other != players.end(); ++other) {
          int& pairs = pairs_given[*one * agents + *other];
          if (pairs < games / 2)
            short_of_games[std::exchange(pairs, games / 2)].emplace_back(*one, *other);
        }
      }
      for (auto& [pairs, pairings] : short_of_games) {
        // It will be refused, and must not take all memory first.
        if (end_ > max_games) return;
        stages_.push_back({.pairings = std::move(pairings),
                           .begin = end_,
                           .first_opening = pairs,
                           .openings = games / 2 - pairs});
        end_ = stages_.back().end();
        openings_ = std::max(openings_, games / 2);
      }
    }
  }

  GameIndex games() const override { return end_; }
  int openings() const override { return openings_; }
  GameIndex plan_stage(const Results& /*results*/) override { return end_; }

  Fixture fixture(GameIndex index) const override {
    return std::prev(std::ranges::upper_bound(stages_, index, {}, &Stage::begin))->fixture(index);
  }

 private:
  std::vector<Stage> stages_;
  GameIndex end_ = 0;
  int openings_ = 0;
};

std::unique_ptr<Schedule> make_ladder(const Rules& rules) {
  return std::make_unique<Ladder>(rules);
}

LadderStep parse_step(std::string_view text, int agents) {
  const std::vector<std::string_view> parts = split(text, 'x');
  if (parts.size() != 2) throw Error("expected a step such as 1-3,5x100, not " + quoted(text));
  LadderStep step{.games = static_cast<int>(parse_integer(parts[1], 2, max_games))};
  std::int64_t last = 0;
  for (const std::string_view range : split(parts[0], ',')) {
    const std::vector<std::string_view> ends = split(range, '-');
    const std::int64_t first = parse_integer(ends.front(), last + 1, agents);
    last = parse_integer(ends.back(), first, agents);
    for (std::int64_t agent = first; agent <= last; ++agent)
      step.agents.push_back(static_cast<int>(agent - 1));
  }
  return step;
}

std::string version_mark(const PlayerRecord& player) { return fmt::format("@{}", player.version); }

}  // namespace

const Format ladder_format{.name = "ladder", .make = make_ladder};

std::string format_steps(std::span<const LadderStep> steps) {
  std::string text;
  for (const auto& [agents, games] : steps) {
    if (!text.empty()) text += ' ';
    for (std::size_t first = 0, last = 0; first < agents.size(); first = ++last) {
      while (last + 1 < agents.size() && agents[last + 1] == agents[last] + 1) ++last;
      text += fmt::format("{}{}", first > 0 ? "," : "", agents[first] + 1);
      if (last > first) text += fmt::format("-{}", agents[last] + 1);
    }
    text += fmt::format("x{}", games);
  }
  return text;
}

std::vector<LadderStep> parse_steps(std::string_view text, int agents) {
  std::vector<LadderStep> steps;
  for (const std::string_view step : split(text, ' ')) {
    if (steps.size() == most_steps) throw Error(fmt::format("there are over {} steps", most_steps));
    steps.push_back(parse_step(step, agents));
  }
  return steps;
}

void add_ladder_step(Rules& rules) {
  LadderStep step{.games = rules.games};
  for (int agent = 0; agent < rules.agents(); ++agent) {
    if (!rules.players[agent].retired) step.agents.push_back(agent);
  }
  if (rules.steps.empty() || rules.steps.back() != step) rules.steps.push_back(std::move(step));
  if (rules.agents() > max_agents || rules.steps.size() > most_steps) {
    throw Error(fmt::format("a ladder holds at most {} versions of agents, and {} changes; begin "
                            "another in a new folder",
                            max_agents, with_commas(most_steps)))
        .with({Remedy::Setting::folder});
  }
}

void check_ladder_name(std::string_view name) {
  if (contains(name, "@") && made_of(name.substr(name.rfind('@') + 1), "0123456789")) {
    throw Error(fmt::format("a ladder keeps names such as {} for earlier versions; choose another",
                            quoted(name)));
  }
}

std::string_view plain_name(const PlayerRecord& player) {
  std::string_view name = player.name;
  if (const std::string mark = version_mark(player); player.version > 0 && name.ends_with(mark))
    name.remove_suffix(mark.size());
  return name;
}

void supersede(PlayerRecord& player) {
  player.name += version_mark(player);
  player.retired = true;
}

bool is_cancelled(const Rules& rules, const Schedule& schedule, GameIndex index) {
  if (rules.steps.empty()) return false;
  const Fixture fixture = schedule.fixture(index);
  return rules.players[fixture.first].retired || rules.players[fixture.second].retired;
}

GameIndex cancelled_games(const Rules& rules, const Schedule& schedule, const Results& results) {
  GameIndex games = 0;
  for (GameIndex index = 0; !rules.steps.empty() && index < schedule.games(); ++index) {
    if (!results[index].played() && is_cancelled(rules, schedule, index)) ++games;
  }
  return games;
}

}  // namespace connectk
