#include "tournament/run/output_folder.hpp"

#include <system_error>

#include <fmt/core.h>

#include "util/file.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

// A file takes whole blocks.
std::uint64_t size_on_disk(std::uint64_t bytes) {
  constexpr std::uint64_t block = 4096;
  return (bytes + block - 1) / block * block;
}

}  // namespace

bool OutputFolder::add(std::int64_t game, std::string_view text) {
  std::call_once(measured_, [this] {
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder_, error)) {
      const std::uint64_t bytes = entry.file_size(error);
      if (!error) size_ += size_on_disk(bytes);
    }
  });
  const std::uint64_t size = size_ += size_on_disk(text.size());
  if (size > most_) return false;
  make_folder(folder_);
  File(folder_ / fmt::format("game-{}.log", game), File::Mode::replace).write(text);
  return true;
}

std::string OutputFolder::warning() const {
  return fmt::format("{} holds {}, so what the bots printed later was not kept; empty it for more",
                     printable(folder_.string()), format_size(most_));
}

}  // namespace connectk
