// The schedule of each format. docs/formats.md states their rules.
#pragma once

#include <memory>

#include "tournament/schedule.hpp"

namespace connectk {

std::unique_ptr<Schedule> make_round_robin(const Rules& rules);
std::unique_ptr<Schedule> make_gauntlet(const Rules& rules);
std::unique_ptr<Schedule> make_swiss(const Rules& rules);
std::unique_ptr<Schedule> make_knockout(const Rules& rules);
std::unique_ptr<Schedule> make_sprt_match(const Rules& rules, const Sprt& test);

}  // namespace connectk
