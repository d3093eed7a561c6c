// Every interval that connectk reports is one of 95%.
#pragma once

namespace connectk {

// The standard errors to each side of such an interval.
inline constexpr double z_95 = 1.96;

}  // namespace connectk
