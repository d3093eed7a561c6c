#include "tournament/config/identity.hpp"

#include <algorithm>
#include <system_error>

#include <fmt/core.h>

#include "util/file.hpp"
#include "util/random.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

constexpr std::size_t hash_digits = 16;

// "@1f3a..." for a file that the config names by a relative path, so that an edited bot is not
// taken for the one that played. An absolute path is an interpreter's, which may differ between
// machines.
std::string version_of(const std::filesystem::path& file, const std::filesystem::path& folder) {
  std::error_code ignored;
  if (file.is_absolute() || !std::filesystem::is_regular_file(folder / file, ignored)) return "";
  std::uint64_t hash = 0;
  File contents(folder / file, File::Mode::read);
  for (std::string piece; contents.read_more(piece); piece.clear()) {
    // A script is the same as Windows saves it.
    for (const unsigned char byte : hash == 0 ? without_byte_order_mark(piece) : piece) {
      if (byte != '\r') hash = Random(hash ^ byte).next();
    }
  }
  return fmt::format("@{:0{}x}", hash, hash_digits);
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

std::optional<std::string_view> edited_file(std::string_view one, std::string_view other) {
  const std::size_t same = std::ranges::mismatch(one, other).in1 - one.begin();
  const std::size_t mark = one.substr(0, same).rfind('@');
  const bool in_hash = mark != std::string_view::npos && same <= mark + hash_digits &&
                       made_of(one.substr(mark + 1, hash_digits), "0123456789abcdef");
  if (!in_hash) return std::nullopt;
  return split(one.substr(0, mark), '=').back();
}

}  // namespace connectk
