// What this process finds around it. Cores and memory allow for affinity masks and containers.
#pragma once

#include <cstdint>
#include <string_view>

namespace connectk {

int available_cores();

// In bytes.
std::uint64_t available_memory();

// The variable's value; empty if it is not set.
std::string_view environment(const char* name);

}  // namespace connectk
