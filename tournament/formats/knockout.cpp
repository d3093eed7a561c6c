// A seeded bracket, in which the loser of a match is out. A level match goes on a pair at a time,
// and if it is still level after the last, the higher seed goes through.
#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "tournament/formats/formats.hpp"
#include "tournament/formats/stage.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

constexpr FormatKey::Values tiebreak_pairs_among(int /*agents*/) {
  return {.least = 0, .most = 1000, .usual = 5};
}

// The most that a level match goes on for.
constexpr FormatKey tiebreak_pairs_key{"tiebreak_pairs", tiebreak_pairs_among};

// Neighbours meet, as in 0 7 3 4 1 6 2 5, so that the best seeds meet last. A number that no agent
// has gives its neighbour a bye.
std::vector<int> seeded_bracket(int agents) {
  std::vector<int> bracket{0};
  for (int size = 2; std::ssize(bracket) < agents; size *= 2) {
    std::vector<int> doubled;
    for (const int seed : bracket) doubled.insert(doubled.end(), {seed, size - 1 - seed});
    bracket = std::move(doubled);
  }
  return bracket;
}

class Knockout final : public Schedule {
 public:
  explicit Knockout(Rules rules)
      : rules_(std::move(rules)),
        bracket_(seeded_bracket(rules_.agents())),
        reached_(rules_.agents(), 1) {}

  GameIndex games() const override { return GameIndex{rules_.agents() - 1} * 2 * openings(); }

  int openings() const override { return rules_.games / 2 + tiebreak_pairs_; }

  bool may_end_early() const override { return tiebreak_pairs_ > 0; }

  GameIndex plan_stage(const Results& results) override {
    if (!stage_.pairings.empty()) {
      stage_ = settle_matches(results);
      if (!stage_.pairings.empty()) return stage_.end();
      end_round();
    }
    stage_ = {{}, stage_.end(), 0, rules_.games / 2, rules_.shared_openings};
    for (std::size_t i = 0; i + 1 < bracket_.size(); i += 2) {
      const auto [higher, lower] = std::minmax(bracket_[i], bracket_[i + 1]);
      if (lower < rules_.agents()) {
        stage_.pairings.emplace_back(higher, lower);
      } else {
        ++reached_[higher];
      }
    }
    return stage_.end();
  }

  Fixture fixture(GameIndex index) const override { return stage_.fixture(index); }

  Ruling ruling() const override {
    Ruling ruling{.order = std::vector<int>(rules_.agents())};
    std::iota(ruling.order.begin(), ruling.order.end(), 0);
    std::ranges::sort(ruling.order, {},
                      [&](int agent) { return std::pair(-reached_[agent], agent); });
    for (const int round : reached_) ruling.placings.push_back({.rounds_won = round - 1});
    if (bracket_.size() > 1) return ruling;
    ruling.verdict = fmt::format("{} wins the final against {}.", rules_.players[bracket_[0]].name,
                                 rules_.players[ruling.order[1]].name);
    if (won_by_seed_ > 0) {
      ruling.verdict += fmt::format(" The higher seed went through in {} that stayed level.",
                                    counted(won_by_seed_, "pairing"));
    }
    return ruling;
  }

 private:
  // Returns the stage for the matches that are level.
  Stage settle_matches(const Results& results) {
    Stage tiebreak{
        {}, stage_.end(), stage_.first_opening + stage_.openings, 1, rules_.shared_openings};
    const std::vector<int> leads = stage_.leads(results);
    for (std::size_t i = 0; i < leads.size(); ++i) {
      const auto [higher, lower] = stage_.pairings[i];
      if (leads[i] == 0 && tiebreak.first_opening < openings()) {
        tiebreak.pairings.emplace_back(higher, lower);
        continue;
      }
      ++reached_[leads[i] >= 0 ? higher : lower];
      if (leads[i] == 0) ++won_by_seed_;
    }
    return tiebreak;
  }

  void end_round() {
    ++round_;
    std::erase_if(bracket_,
                  [&](int agent) { return agent >= rules_.agents() || reached_[agent] < round_; });
  }

  Rules rules_;
  int tiebreak_pairs_ = rules_.setting(tiebreak_pairs_key);
  std::vector<int> bracket_;  // Those who began this round.
  std::vector<int> reached_;  // For each agent, the last round that it has earned a place in.
  Stage stage_;
  int round_ = 1;
  int won_by_seed_ = 0;
};

std::unique_ptr<Schedule> make_knockout(const Rules& rules) {
  return std::make_unique<Knockout>(rules);
}

}  // namespace

const Format knockout_format{.name = "knockout",
                             .keys = {&tiebreak_pairs_key, 1},
                             .pairs_by_results = true,
                             .make = make_knockout};

}  // namespace connectk
