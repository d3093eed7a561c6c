// The limits of control groups, on trees laid out as Linux has them.
#include <unistd.h>

#include <filesystem>
#include <limits>
#include <map>
#include <string>

#include "tests/support/catch.hpp"
#include "util/file.hpp"
#include "util/platform_cgroups.hpp"

namespace connectk::test {
namespace {

using CoresAndMemory = std::pair<std::uint64_t, std::uint64_t>;

// The files' paths start from /sys/fs/cgroup.
CoresAndMemory limits_in(const std::string& memberships,
                         const std::map<std::string, std::string>& files) {
  const std::filesystem::path root =
      std::filesystem::temp_directory_path() / ("connectk-cgroups-" + std::to_string(getpid()));
  const auto write = [](const std::filesystem::path& path, const std::string& text) {
    make_folder(path.parent_path());
    replace_file(path, text + '\n');
  };
  write(root / "proc/self/cgroup", memberships);
  for (const auto& [path, text] : files) write(root / "sys/fs/cgroup" / path, text);
  const CoresAndMemory limits{cgroup_cores(root), cgroup_memory(root)};
  remove_all(root);
  return limits;
}

TEST_CASE("the tightest limit holds, of the process's cgroup and those above it") {
  CHECK(limits_in("0::/slurm/job:7/task", {{"slurm/memory.max", "9000"},
                                           {"slurm/cpu.max", "250000 100000"},
                                           {"slurm/job:7/memory.max", "5000"},
                                           {"slurm/job:7/cpu.max", "800000 100000"},
                                           {"slurm/job:7/task/memory.max", "max"},
                                           {"slurm/job:7/task/cpu.max", "max 100000"},
                                           {"slurm/job:8/memory.max", "1"},
                                           {"slurm/job:7/task/below/cpu.max", "1 100000"}}) ==
        CoresAndMemory(3, 5000));
  CHECK(limits_in("0::/a", {{"a/memory.max", "7"}, {"a/memory.high", "6"}}).second == 6);
}

TEST_CASE("in version 1 of cgroups, each controller has a group of its own") {
  CHECK(limits_in("5:cpuset:/x\n4:memory:/slurm/job\n3:cpu,cpuacct:/a/b\n1:name=systemd:/x\n0::/",
                  {{"memory/memory.limit_in_bytes", "9223372036854771712"},
                   {"memory/slurm/job/memory.limit_in_bytes", "4096"},
                   {"memory/x/memory.limit_in_bytes", "1"},
                   {"cpu/x/cpu.cfs_quota_us", "1"},
                   {"cpu/x/cpu.cfs_period_us", "100000"},
                   {"cpu/a/cpu.cfs_quota_us", "200000"},
                   {"cpu/a/cpu.cfs_period_us", "100000"},
                   {"cpu/a/b/cpu.cfs_quota_us", "-1"},
                   {"cpu/a/b/cpu.cfs_period_us", "100000"}}) == CoresAndMemory(2, 4096));
}

TEST_CASE("a container has its limits on the root cgroup, whatever path it is told") {
  for (const char* group : {"0::/", "0::/../other", ""}) {
    CHECK(limits_in(group, {{"memory.max", "64"},
                            {"cpu.max", "50000 100000"},
                            {"other/memory.max", "1"}}) == CoresAndMemory(1, 64));
  }
  CHECK(limits_in("4:memory:/docker/1f/job", {{"memory/memory.limit_in_bytes", "64"},
                                              {"memory/job/memory.limit_in_bytes", "32"}})
            .second == 32);
  constexpr std::uint64_t none = std::numeric_limits<std::uint64_t>::max();
  CHECK(limits_in("0::/a", {}) == CoresAndMemory(none, none));
}

}  // namespace
}  // namespace connectk::test
