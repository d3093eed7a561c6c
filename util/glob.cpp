#include "util/glob.hpp"

#include <glob.h>

#include <algorithm>
#include <memory>
#include <span>

namespace connectk {

std::vector<std::string> matching_paths(const std::string& pattern,
                                        const std::filesystem::path& folder) {
  const std::string start = pattern.starts_with('/') ? "" : (folder / "").string();
  std::string escaped;
  for (const char byte : start) escaped.append(byte == '/' ? 0 : 1, '\\').push_back(byte);
  glob_t found{};
  const std::unique_ptr<glob_t, void (*)(glob_t*)> owner(&found, globfree);
  glob((escaped + pattern).c_str(), GLOB_NOSORT, nullptr, &found);
  std::vector<std::string> paths;
  for (const char* path : std::span(found.gl_pathv, found.gl_pathc))
    paths.emplace_back(path + start.size());
  std::ranges::sort(paths);
  return paths;
}

}  // namespace connectk
