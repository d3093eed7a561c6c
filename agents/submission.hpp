// The forms in which a Kaggle bot comes: a Python file, or a folder or an archive with a main.py.
#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

#include "util/text.hpp"

namespace connectk {

inline bool is_archive(std::string_view path) {
  const std::string name = lower_case(path);
  return name.ends_with(".tar.gz") || name.ends_with(".tgz");
}

inline bool has_main_file(const std::filesystem::path& folder) {
  std::error_code unreachable;
  return std::filesystem::is_regular_file(folder / "main.py", unreachable);
}

}  // namespace connectk
