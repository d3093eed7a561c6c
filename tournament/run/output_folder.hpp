// What bots printed, in a file for each game in which any did. A file is named after its game, so
// those of resumed runs and of shards never collide. Several threads may add at once.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

namespace connectk {

class OutputFolder {
 public:
  // The folder is made when it is first needed. What earlier runs left there counts towards `most`.
  explicit OutputFolder(std::filesystem::path folder, std::uint64_t most = 1 << 30)
      : folder_(std::move(folder)), most_(most) {}

  // False if there is no more room.
  bool add(std::int64_t game, std::string_view text);

  // For when there is not.
  std::string warning() const;

 private:
  std::filesystem::path folder_;
  std::uint64_t most_;
  std::once_flag measured_;
  std::atomic<std::uint64_t> size_ = 0;
};

}  // namespace connectk
