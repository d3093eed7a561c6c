// What the report needs of the games beyond their results, gathered as they pass. Its size does not
// grow with their number, and nothing in it depends on their order.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "core/game_record.hpp"

namespace connectk {

struct MoveTimes {
  std::int64_t moves = 0;
  std::uint64_t total_ns = 0;
  std::chrono::nanoseconds longest{};
  // Games by their mean time a move: at n, those below 2^n nanoseconds and at least half of that.
  std::array<std::int64_t, 64> games_by_pace{};
};

class Digest {
 public:
  static constexpr std::size_t games_kept = 5000;
  static constexpr std::size_t forfeits_kept = 200;  // Besides those among the games kept.

  void add(const GameRecord& record, int first, int second);

  MoveTimes times_of(int agent) const;

  // In the order of their ids.
  std::vector<const GameRecord*> sample() const;

 private:
  // By a hash of the id, and the id. The lowest are kept, which is a fair draw in any order.
  using Sample = std::map<std::pair<std::uint64_t, std::int64_t>, GameRecord>;

  static void offer(const GameRecord& record, Sample& sample, std::size_t most);
  void add_times(const GameRecord& record, Player seat, int agent);

  std::vector<MoveTimes> times_;
  Sample games_;
  Sample forfeits_;
};

}  // namespace connectk
