// Everyone meets everyone, in one stage. Each round takes one opening through every pairing, so an
// unfinished event is balanced, and more games only add rounds at the end.
#include <utility>
#include <vector>

#include "tournament/schedule.hpp"

namespace connectk {
namespace {

class RoundRobin final : public Schedule {
 public:
  RoundRobin(int agents, int games_a_pairing) : games_a_pairing_(games_a_pairing) {
    for (int one = 0; one < agents; ++one) {
      for (int other = one + 1; other < agents; ++other) pairings_.emplace_back(one, other);
    }
  }

  GameIndex games() const override { return std::ssize(pairings_) * games_a_pairing_; }

  GameIndex plan_stage(const Results& /*results*/) override { return games(); }

  Fixture fixture(GameIndex index) const override {
    const GameIndex pair = index / 2;
    auto [first, second] = pairings_[pair % std::ssize(pairings_)];
    if (index % 2 == 1) std::swap(first, second);
    return {first, second, static_cast<int>(pair / std::ssize(pairings_))};
  }

 private:
  int games_a_pairing_;
  std::vector<std::pair<int, int>> pairings_;
};

}  // namespace

std::unique_ptr<Schedule> make_round_robin(int agents, int games_a_pairing) {
  return std::make_unique<RoundRobin>(agents, games_a_pairing);
}

}  // namespace connectk
