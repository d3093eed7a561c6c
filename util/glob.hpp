// Patterns of paths, as a shell has them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace connectk {

// The paths that a pattern such as "bots/*.py" matches from `folder`, sorted, and written from
// there too.
std::vector<std::string> matching_paths(const std::string& pattern,
                                        const std::filesystem::path& folder);

}  // namespace connectk
