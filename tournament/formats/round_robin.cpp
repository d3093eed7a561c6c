// Formats whose pairings are known beforehand, and so need only one stage.
#include <utility>

#include "tournament/formats/formats.hpp"
#include "tournament/formats/stage.hpp"

namespace connectk {
namespace {

class OneStage final : public Schedule {
 public:
  explicit OneStage(Stage stage) : stage_(std::move(stage)) {}

  GameIndex games() const override { return stage_.end(); }
  int openings() const override { return stage_.openings; }
  GameIndex plan_stage(const Results& /*results*/) override { return games(); }
  Fixture fixture(GameIndex index) const override { return stage_.fixture(index); }

 private:
  Stage stage_;
};

template <class Meet>
std::unique_ptr<Schedule> pair_all(const Rules& rules, Meet meet) {
  Stage stage{.openings = rules.games / 2, .shared_openings = rules.shared_openings};
  for (int one = 0; one < rules.agents(); ++one) {
    for (int other = one + 1; other < rules.agents(); ++other) {
      if (meet(one, other)) stage.pairings.emplace_back(one, other);
    }
  }
  return std::make_unique<OneStage>(std::move(stage));
}

constexpr FormatKey::Values challengers_among(int agents) {
  return {.least = 1, .most = agents - 1, .usual = 1};
}

// So many of the first agents meet the rest.
constexpr FormatKey challengers_key{"challengers", challengers_among};

std::unique_ptr<Schedule> make_round_robin(const Rules& rules) {
  return pair_all(rules, [](int /*one*/, int /*other*/) { return true; });
}

std::unique_ptr<Schedule> make_gauntlet(const Rules& rules) {
  const int challengers = rules.setting(challengers_key);
  return pair_all(rules,
                  [&](int one, int other) { return one < challengers && other >= challengers; });
}

}  // namespace

const Format round_robin_format{.name = "round-robin", .make = make_round_robin};
const Format gauntlet_format{
    .name = "gauntlet", .keys = {&challengers_key, 1}, .make = make_gauntlet};

}  // namespace connectk
