// The limits that Linux's control groups, of version 1 or 2, put on this process. A container has
// them on what it sees as the root group. Slurm and systemd put them on the process's own group or
// on one above it, and the tightest holds. For platform_linux.cpp.
#pragma once

#include <cstdint>
#include <filesystem>

namespace connectk {

// The largest value of the type if there is no limit. `root` holds proc/ and sys/.
std::uint64_t cgroup_cores(const std::filesystem::path& root = "/");   // Rounded up.
std::uint64_t cgroup_memory(const std::filesystem::path& root = "/");  // In bytes.

}  // namespace connectk
