// Each round pairs agents with like scores. It has a rematch only if no pairing of the whole round
// could do without.
#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "tournament/formats/formats.hpp"
#include "tournament/formats/matching.hpp"
#include "tournament/formats/stage.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

// Usually as many as a knockout has, and at most as many as a round robin.
constexpr FormatKey::Values rounds_among(int agents) {
  return {.least = 1,
          .most = agents - 1 + agents % 2,
          .usual = static_cast<int>(std::bit_width(static_cast<unsigned>(agents - 1)))};
}

constexpr FormatKey rounds_key{.name = "rounds", .values = rounds_among, .may_grow = true};

class Swiss final : public Schedule {
 public:
  explicit Swiss(Rules rules) : rules_(std::move(rules)), cards_(rules_.agents()) {}

  GameIndex games() const override {
    return GameIndex{rounds_} * (rules_.agents() / 2) * rules_.games;
  }

  int openings() const override { return rounds_ * (rules_.games / 2); }

  GameIndex plan_stage(const Results& results) override {
    if (!round_.pairings.empty()) score_round(results);
    round_ = {{},
              round_.end(),
              rounds_over_ * (rules_.games / 2),
              rules_.games / 2,
              rules_.shared_openings};
    if (rounds_over_ < rounds_) pair_round();
    return round_.end();
  }

  Fixture fixture(GameIndex index) const override { return round_.fixture(index); }

  Ruling ruling() const override {
    Ruling ruling{.order = ranking()};
    ruling.paired_by_results = rounds_over_ > 0;
    for (const Scorecard& card : cards_) {
      ruling.placings.push_back({.points = card.points, .buchholz = buchholz(card)});
    }
    if (rounds_over_ < rounds_) return ruling;
    const double points = cards_[ruling.order[0]].points;
    ruling.verdict = fmt::format(
        "{} wins{}, with {} from {}.", rules_.players[ruling.order[0]].name,
        points == cards_[ruling.order[1]].points ? " on tie-breaks" : "",
        points == 1 ? "1 point" : fmt::format("{} points", points), counted(rounds_, "round"));
    if (rounds_ == 1 && bye_) {
      ruling.verdict +=
          fmt::format(" {} had only a bye, and is not rated.", rules_.players[*bye_].name);
    }
    return ruling;
  }

 private:
  struct Scorecard {
    double points = 0;  // 1 for a match won or a bye, and a half for a level match.
    int lead = 0;       // Games won less games lost.
    bool had_bye = false;
    std::vector<int> opponents;
  };

  double buchholz(const Scorecard& card) const {
    double sum = 0;
    for (const int opponent : card.opponents) sum += cards_[opponent].points;
    return sum;
  }

  std::vector<int> ranking() const {
    std::vector<std::tuple<double, double, int, int>> keys;
    keys.reserve(cards_.size());
    for (const Scorecard& card : cards_) {
      keys.emplace_back(-card.points, -buchholz(card), -card.lead, static_cast<int>(keys.size()));
    }
    std::vector<int> order(cards_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int agent) { return keys[agent]; });
    return order;
  }

  // The last vertex stands for the bye.
  std::vector<VertexSet> fresh_pairings() const {
    const int bye = rules_.agents();
    VertexSet everyone;
    for (int agent = 0; agent < bye; ++agent) everyone.add(agent);
    std::vector<VertexSet> graph(bye, everyone);
    graph.emplace_back();
    for (int agent = 0; agent < bye; ++agent) {
      graph[agent].remove(agent);
      for (const int opponent : cards_[agent].opponents) graph[agent].remove(opponent);
      if (bye % 2 == 0 || cards_[agent].had_bye) continue;
      graph[agent].add(bye);
      graph[bye].add(agent);
    }
    return graph;
  }

  void pair_round() {
    Matching matching(fresh_pairings());
    std::vector<int> waiting = ranking();
    bye_ = matching.take(rules_.agents(), std::vector(waiting.rbegin(), waiting.rend()));
    if (bye_) std::erase(waiting, *bye_);
    std::vector<int> left_over;
    while (!waiting.empty()) {
      const int agent = waiting.front();
      waiting.erase(waiting.begin());
      if (const std::optional<int> partner = matching.take(agent, waiting)) {
        std::erase(waiting, *partner);
        round_.pairings.emplace_back(agent, *partner);
      } else {
        left_over.push_back(agent);
      }
    }
    for (std::size_t i = 0; i + 1 < left_over.size(); i += 2) {
      round_.pairings.emplace_back(left_over[i], left_over[i + 1]);
    }
  }

  void score_round(const Results& results) {
    const auto note = [&](int agent, int opponent, int lead) {
      cards_[agent].points += (std::clamp(lead, -1, 1) + 1) / 2.0;
      cards_[agent].lead += lead;
      cards_[agent].opponents.push_back(opponent);
    };
    const std::vector<int> leads = round_.leads(results);
    for (std::size_t i = 0; i < leads.size(); ++i) {
      const auto [one, other] = round_.pairings[i];
      note(one, other, leads[i]);
      note(other, one, -leads[i]);
    }
    if (bye_) {
      ++cards_[*bye_].points;
      cards_[*bye_].had_bye = true;
    }
    ++rounds_over_;
  }

  Rules rules_;
  int rounds_ = rules_.setting(rounds_key);
  std::vector<Scorecard> cards_;
  Stage round_;
  std::optional<int> bye_;
  int rounds_over_ = 0;
};

std::unique_ptr<Schedule> make_swiss(const Rules& rules) { return std::make_unique<Swiss>(rules); }

}  // namespace

const Format swiss_format{
    .name = "swiss", .keys = {&rounds_key, 1}, .pairs_by_results = true, .make = make_swiss};

}  // namespace connectk
