#include "util/file.hpp"

#include <system_error>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "util/text.hpp"

namespace connectk {
namespace {

namespace fs = std::filesystem;

void check(std::error_code error, std::string_view action, const fs::path& path) {
  if (!error) return;
  throw Error(fmt::format("cannot {} {}: {}", action, printable(path.string()), error.message()),
              Error::Kind::failure);
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t most) {
  File file(path, File::Mode::read);
  std::string text;
  while (text.size() <= most && file.read_more(text)) continue;
  return text;
}

void replace_file(const fs::path& path, std::string_view text) {
  const fs::path draft = path.string() + ".new";
  File file(draft, File::Mode::replace);
  std::error_code error;
  try {
    file.write(text);
    // Else the new name could reach the disk before the bytes do.
    file.sync();
    fs::rename(draft, path, error);
    check(error, "write", path);
  } catch (const Error&) {
    fs::remove(draft, error);  // It would keep a full disk full.
    throw;
  }
  // The caller may go on to delete what the file was made from.
  File(fs::absolute(path).parent_path(), File::Mode::read).sync();
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  check(error, "make the folder", folder);
}

}  // namespace connectk
