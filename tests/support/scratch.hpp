// A path in the temporary folder, which is removed afterwards with whatever a test put there.
#pragma once

#include <unistd.h>

#include <filesystem>
#include <string>

namespace connectk::test {

class Scratch {
 public:
  Scratch() = default;
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / ("connectk-scratch-" + std::to_string(getpid()));
};

}  // namespace connectk::test
