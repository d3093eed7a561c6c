#include "tournament/identity.hpp"

#include <system_error>

#include <fmt/core.h>

#include "core/file.hpp"
#include "core/random.hpp"
#include "core/text.hpp"

namespace connectk {
namespace {

// "@1f3a..." for a file that the config names by a relative path, so that an edited bot is not
// taken for the one that played. An absolute path is an interpreter's, which may differ between
// machines.
std::string version_of(const std::filesystem::path& file, const std::filesystem::path& folder) {
  std::error_code ignored;
  if (file.is_absolute() || !std::filesystem::is_regular_file(folder / file, ignored)) return "";
  std::uint64_t hash = 0;
  File contents(folder / file, File::Mode::read);
  for (std::string piece; contents.read_more(piece); piece.clear()) {
    for (const unsigned char byte : piece) hash = Random(hash ^ byte).next();
  }
  return fmt::format("@{:016x}", hash);
}

}  // namespace

std::string identity_of(const AgentSpec& spec) {
  std::string text = spec.type;
  char separator = ':';
  for (const auto& [key, values] : spec.options) {
    for (std::size_t n = 0; n < values.size(); ++n) {
      text += fmt::format("{}{}={}", separator, key, printable(values[n]));
      // The program, or its script. Later words may name files that it writes.
      if (key == "file" || (key == "command" && n < 2)) text += version_of(values[n], spec.folder);
      separator = ',';
    }
  }
  return text;
}

}  // namespace connectk
