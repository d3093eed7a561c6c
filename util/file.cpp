#include "util/file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "util/text.hpp"

namespace connectk {
namespace {

int flags_for(File::Mode mode) {
  if (mode == File::Mode::read) return O_RDONLY;
  return O_CREAT | (mode == File::Mode::append ? O_RDWR | O_APPEND : O_WRONLY | O_TRUNC);
}

}  // namespace

File::File(const std::filesystem::path& path, Mode mode)
    : name_(printable(path.string())),
      mode_(mode),
      descriptor_(open(path.c_str(), flags_for(mode) | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) refuse(mode == Mode::read ? "read" : "write");
}

File::~File() { close(descriptor_); }

bool File::read_more(std::string& text) {
  std::array<char, 1 << 16> piece;
  while (true) {
    const ssize_t size = read(descriptor_, piece.data(), piece.size());
    if (size >= 0) {
      text.append(piece.data(), size);
      return size > 0;
    }
    if (errno != EINTR) refuse("read");
  }
}

void File::write(std::string_view text) {
  while (!text.empty()) {
    const ssize_t size = ::write(descriptor_, text.data(), text.size());
    if (size < 0 && errno != EINTR) refuse("write");
    if (size > 0) text.remove_prefix(size);
  }
}

void File::truncate(std::int64_t size) {
  if (ftruncate(descriptor_, size) != 0) refuse("write");
}

// Some network file systems have no locks, and there it is better to go on without one.
bool File::try_lock() const {
  return flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void File::refuse(std::string_view action) const {
  const std::string cause = std::generic_category().message(errno);
  throw Error(fmt::format("cannot {} {}: {}", action, name_, cause),
              mode_ == Mode::read ? Error::Kind::bad_input : Error::Kind::failure);
}

void replace_file(const std::filesystem::path& path, std::string_view text) {
  const std::filesystem::path draft = path.string() + ".new";
  std::error_code error;
  try {
    File(draft, File::Mode::replace).write(text);
    std::filesystem::rename(draft, path, error);
    if (error) {
      throw Error(fmt::format("cannot write {}: {}", printable(path.string()), error.message()),
                  Error::Kind::failure);
    }
  } catch (const Error&) {
    unlink(draft.c_str());  // It would keep a full disk full.
    throw;
  }
}

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) {
    throw Error(
        fmt::format("cannot make the folder {}: {}", printable(folder.string()), error.message()),
        Error::Kind::failure);
  }
}

}  // namespace connectk
