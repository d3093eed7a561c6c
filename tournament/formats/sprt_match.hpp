// A match of two agents that stops once a sequential test is decided. It is no format of its own,
// but a way to end one early. The test looks only between stages, whose sizes are fixed, so where
// it stops does not depend on the concurrency.
#pragma once

#include <memory>

#include "tournament/formats/schedule.hpp"

namespace connectk {

std::unique_ptr<Schedule> make_sprt_match(const Rules& rules, const Sprt& test);

}  // namespace connectk
