#include "tournament/formats/sprt_match.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>
#include <utility>

#include <fmt/core.h>

#include "tournament/formats/stage.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

// A stage is long enough to keep many cores busy, and short beside the match so far.
constexpr int least_stage_pairs = 16;
constexpr int stage_divisor = 32;

class SprtMatch final : public Schedule {
 public:
  SprtMatch(Rules rules, const Sprt& test) : rules_(std::move(rules)), test_(test) {}

  GameIndex games() const override { return rules_.games; }
  int openings() const override { return rules_.games / 2; }
  bool may_end_early() const override { return true; }

  GameIndex plan_stage(const Results& results) override {
    const auto pairs_before = pairs_;
    for (GameIndex index = stage_.begin; index < stage_.end(); index += 2) {
      count_pair(results[index], results[index + 1]);
    }
    only_replays_ = stage_.openings >= least_stage_pairs && pairs_ == pairs_before;
    if (pairs_ > 0) ratio_ = test_.log_likelihood_ratio(counts_);
    const int played = stage_.first_opening + stage_.openings;
    const int pairs =
        accepted() || only_replays_ ? 0 : std::max(least_stage_pairs, played / stage_divisor);
    stage_ = {{{0, 1}}, stage_.end(), played, std::min(pairs, openings() - played)};
    return stage_.end();
  }

  Fixture fixture(GameIndex index) const override { return stage_.fixture(index); }

  Ruling ruling() const override {
    return {.verdict = conclusion() + figures(),
            .sprt = SprtState{std::string(name_of(test_.model)), test_.elo0, test_.elo1, ratio_,
                              test_.lower_bound(), test_.upper_bound(), counts_, accepted()}};
  }

 private:
  void count_pair(const GameSummary& home, const GameSummary& away) {
    if (!rules_.players[0].random && !rules_.players[1].random) {
      const bool home_is_new = seen_.insert(home.fingerprint).second;
      const bool away_is_new = seen_.insert(away.fingerprint).second;
      if (!home_is_new || !away_is_new) return;
    }
    ++counts_.at(half_points(home, 0) + half_points(away, 0));
    ++pairs_;
  }

  std::optional<int> accepted() const {
    if (ratio_ >= test_.upper_bound()) return 1;
    if (ratio_ <= test_.lower_bound()) return 0;
    return std::nullopt;
  }

  std::string conclusion() const {
    const std::string lead =
        fmt::format("the lead of {} over {}", rules_.players[0].name, rules_.players[1].name);
    if (const std::optional<int> hypothesis = accepted()) {
      const bool h1 = hypothesis == 1;
      return fmt::format("SPRT accepts H{}: {} is {} rather than {} {} Elo.", *hypothesis, lead,
                         h1 ? test_.elo1 : test_.elo0, h1 ? test_.elo0 : test_.elo1,
                         name_of(test_.model));
    }
    const char* const way_on =
        only_replays_ ? "; the openings ran out, so use more 'plies'" : "; raise 'games' to go on";
    return fmt::format("SPRT has not decided whether {} is {} or {} {} Elo{}.", lead, test_.elo0,
                       test_.elo1, name_of(test_.model), stage_.openings == 0 ? way_on : "");
  }

  std::string figures() const {
    std::string text =
        fmt::format(" LLR {:.2f} ({:.2f} to {:.2f}) from {}.", ratio_, test_.lower_bound(),
                    test_.upper_bound(), counted(pairs_, "pair"));
    const MatchStatistics statistics = match_statistics(counts_);
    if (const auto lead =
            test_.model == EloModel::logistic ? statistics.elo : statistics.normalized_elo) {
      constexpr double least_shown = 0.1;
      text += fmt::format(" The lead seen is {:+.1f} ± {:.1f}.", lead->value,
                          std::max(lead->margin, least_shown));
    }
    return text;
  }

  Rules rules_;
  Sprt test_;
  bool only_replays_ = false;  // The last stage brought nothing new, so no later one will.
  Stage stage_;
  std::unordered_set<std::uint64_t> seen_;  // Games that a deterministic pair would only replay.
  std::array<std::int64_t, 5> counts_{};
  std::int64_t pairs_ = 0;
  double ratio_ = 0;
};

}  // namespace

std::unique_ptr<Schedule> make_sprt_match(const Rules& rules, const Sprt& test) {
  return std::make_unique<SprtMatch>(rules, test);
}

}  // namespace connectk
