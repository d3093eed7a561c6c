// Who meets whom, and from which opening. An event is played in stages, whose games may run in any
// order. A stage depends only on the results of those before it, so a resumed event makes the same
// schedule again. A new format is one file in formats/, and one line in formats.hpp.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <connectk/standings.hpp>

#include "tournament/formats/rules.hpp"
#include "tournament/run/results.hpp"

namespace connectk {

// Each pairing walks through the event's openings in order, from a place of its own.
struct OpeningChoice {
  int walk = 0;  // Walk 0 begins with the first opening.
  int step = 0;

  friend bool operator==(const OpeningChoice&, const OpeningChoice&) = default;
};

struct Fixture {
  int first;
  int second;
  OpeningChoice opening;
};

// What a format makes of the stages that are over.
struct Ruling {
  // The agents from first to last, and by their numbers why. Both are empty if ratings decide.
  std::vector<int> order;
  std::vector<Placing> placings;
  std::string verdict;
  std::optional<SprtState> sprt;
  bool paired_by_results = false;  // Winners met winners, which the intervals allow for.
};

class Schedule {
 public:
  virtual ~Schedule() = default;

  // The most games that the whole event can need, and the most steps of a walk through the
  // openings.
  virtual GameIndex games() const = 0;
  virtual int openings() const = 0;
  virtual bool may_end_early() const { return false; }

  // Plans the next stage, once all earlier ones are played, and returns the index at which it ends.
  // When that is no further than before, the event is over.
  virtual GameIndex plan_stage(const Results& results) = 0;

  // Of a game that is planned.
  virtual Fixture fixture(GameIndex index) const = 0;

  virtual Ruling ruling() const { return {}; }
};

std::unique_ptr<Schedule> make_schedule(const Rules& rules);

// As Schedule::plan_stage(), for a stage that starts at `begin`. Throws an Error if a game of it
// was played already, but by other agents.
GameIndex plan_checked_stage(Schedule& schedule, GameIndex begin, const Results& results);

}  // namespace connectk
