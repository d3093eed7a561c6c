// What the report needs of the games beyond their results, gathered as they pass. Its size does not
// grow with their number, and nothing in it depends on their order.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/game_record.hpp"

namespace connectk {

inline constexpr std::array forfeit_reasons{Reason::time, Reason::illegal, Reason::crash};

struct MoveTimes {
  std::int64_t moves = 0;
  std::uint64_t total_ns = 0;
  std::chrono::nanoseconds longest{};
  // Games by their mean time a move: at n, those below 2^n nanoseconds and at least half of that.
  std::array<std::int64_t, 64> games_by_pace{};
};

// An agent's forfeits that have one reason and, but for their numbers, one message.
struct ForfeitCause {
  std::int64_t games = 0;
  GameRecord example;  // The one with the lowest id.
};

// With the start of a long detail, and the end of a long output, where a traceback has its cause.
GameRecord abridged(GameRecord record);

class Digest {
 public:
  static constexpr std::size_t games_kept = 5000;
  static constexpr std::size_t forfeits_kept = 200;  // Besides those among the games kept.
  static constexpr std::size_t causes_kept = 5;      // For each agent and reason.

  void add(const GameRecord& record, int first, int second);

  MoveTimes times_of(int agent) const;

  // In the order of their ids.
  std::vector<const GameRecord*> sample() const;

  // The commonest first. Their counts are exact, but there may have been further causes.
  std::vector<const ForfeitCause*> causes_of(int agent, Reason reason) const;

 private:
  // By a hash of the id, and the id. The lowest are kept, which is a fair draw in any order.
  using Sample = std::map<std::pair<std::uint64_t, std::int64_t>, GameRecord>;

  static void offer(const GameRecord& record, Sample& sample, std::size_t most);
  void add_times(const GameRecord& record, Player seat, int agent);
  void add_cause(const GameRecord& record, int agent);

  std::vector<MoveTimes> times_;
  Sample games_;
  Sample forfeits_;
  // By agent and reason, then by message. The lowest messages are kept, so none that stays was ever
  // dropped.
  std::map<std::pair<int, Reason>, std::map<std::string, ForfeitCause>> causes_;
};

}  // namespace connectk
