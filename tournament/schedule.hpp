// Who meets whom, and from which opening. An event is played in stages, whose games may run in any
// order. A stage depends only on the results of those before it, so a resumed event makes the same
// schedule again. A new format is one class, and one line in schedule.cpp.
#pragma once

#include <memory>
#include <string_view>

#include "tournament/results.hpp"

namespace connectk {

struct Fixture {
  int first;
  int second;
  int opening;
};

class Schedule {
 public:
  virtual ~Schedule() = default;

  // Of the whole event.
  virtual GameIndex games() const = 0;

  // Plans the next stage, once all earlier ones are played, and returns the index at which it ends.
  // When that is no further than before, the event is over.
  virtual GameIndex plan_stage(const Results& results) = 0;

  // Of a game that is planned. Safe to call from several threads.
  virtual Fixture fixture(GameIndex index) const = 0;
};

struct Format {
  std::string_view name;
  std::unique_ptr<Schedule> (*make)(int agents, int games_a_pairing);
};

// Throws an Error that names the nearest format.
Format find_format(std::string_view name);

std::unique_ptr<Schedule> make_round_robin(int agents, int games_a_pairing);

}  // namespace connectk
