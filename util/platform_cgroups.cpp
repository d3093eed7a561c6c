#include "util/platform_cgroups.hpp"

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>
#include <vector>

#include "util/text.hpp"

namespace connectk {
namespace {

using Path = std::filesystem::path;

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

// The folders of the process's group and of those above it, in the hierarchy of a controller of
// version 1, or for "" in that of version 2.
std::vector<Path> cgroup_folders(const Path& root, std::string_view controller) {
  std::vector<Path> folders{root / "sys/fs/cgroup" / controller};
  std::ifstream memberships(root / "proc/self/cgroup");
  // Such as "3:cpu,cpuacct:/slurm/job_7" or "0::/user.slice".
  for (std::string id, controllers, group; std::getline(memberships, id, ':') &&
                                           std::getline(memberships, controllers, ':') &&
                                           std::getline(memberships, group);) {
    if (std::ranges::count(split(controllers, ','), controller) == 0) continue;
    for (const std::string_view name : words_of(group, "/")) {
      if (name == "..") break;  // The group is outside the part that is mounted.
      // A container of version 1 is told the host's path, but has only the end of it mounted.
      std::error_code ignored;
      if (is_directory(folders.back() / name, ignored)) folders.push_back(folders.back() / name);
    }
  }
  return folders;
}

// Not positive where the file is missing, or says "max" or -1.
std::int64_t cgroup_number(const Path& file) {
  std::int64_t number = 0;
  return std::ifstream(file) >> number ? number : 0;
}

std::uint64_t cores_for(std::int64_t quota, std::int64_t period) {
  return quota > 0 && period > 0 ? static_cast<std::uint64_t>((quota - 1) / period + 1) : unlimited;
}

}  // namespace

std::uint64_t cgroup_cores(const Path& root) {
  std::uint64_t cores = unlimited;
  for (const Path& folder : cgroup_folders(root, "")) {
    std::int64_t quota = 0;
    std::int64_t period = 0;
    std::ifstream(folder / "cpu.max") >> quota >> period;
    cores = std::min(cores, cores_for(quota, period));
  }
  for (const Path& folder : cgroup_folders(root, "cpu")) {
    cores = std::min(cores, cores_for(cgroup_number(folder / "cpu.cfs_quota_us"),
                                      cgroup_number(folder / "cpu.cfs_period_us")));
  }
  return cores;
}

std::uint64_t cgroup_memory(const Path& root) {
  std::uint64_t bytes = unlimited;
  const auto heed = [&](const Path& file) {
    if (const std::int64_t limit = cgroup_number(file); limit > 0) {
      bytes = std::min(bytes, static_cast<std::uint64_t>(limit));
    }
  };
  for (const Path& folder : cgroup_folders(root, "")) {
    heed(folder / "memory.max");
    heed(folder / "memory.high");  // Above it, the process all but stands still.
  }
  for (const Path& folder : cgroup_folders(root, "memory")) heed(folder / "memory.limit_in_bytes");
  return bytes;
}

}  // namespace connectk
