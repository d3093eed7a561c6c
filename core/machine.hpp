// What this process may use of the machine, allowing for affinity masks and container limits.
#pragma once

#include <cstdint>

namespace connectk {

int available_cores();

// In bytes.
std::uint64_t available_memory();

}  // namespace connectk
