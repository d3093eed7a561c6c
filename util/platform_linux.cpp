#include <fcntl.h>
#include <glob.h>
#include <iconv.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <memory>
#include <span>
#include <system_error>
#include <thread>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "util/platform.hpp"
#include "util/platform_cgroups.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

std::uint64_t limit_on(int resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

int flags_for(File::Mode mode) {
  if (mode == File::Mode::read) return O_RDONLY;
  return O_CREAT | (mode == File::Mode::append ? O_RDWR | O_APPEND : O_WRONLY | O_TRUNC);
}

}  // namespace

int available_cores() {
  int cores = static_cast<int>(std::thread::hardware_concurrency());
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
  cores = static_cast<int>(std::min<std::uint64_t>(cores, cgroup_cores()));
  return std::max(cores, 1);
}

std::uint64_t available_memory() {
  const auto bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::min({bytes, cgroup_memory(), limit_on(RLIMIT_AS)});
}

std::uint64_t open_file_limit() { return limit_on(RLIMIT_NOFILE); }

void give_threads_room() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 8 << 20);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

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

std::string take_utf16(std::string& bytes, bool big_endian) {
  std::string text(2 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv_t converter = iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw Error("this system cannot read UTF-16; save the file as UTF-8", Error::Kind::failure);
  }
  const bool damaged =
      iconv(converter, &in, &in_left, &out, &out_left) == SIZE_MAX && errno == EILSEQ;
  iconv_close(converter);
  if (damaged) throw Error("the text begins as UTF-16, but is not; save it as UTF-8");
  bytes.erase(0, bytes.size() - in_left);
  text.resize(text.size() - out_left);
  return text;
}

Pages::Pages(std::size_t bytes)
    : bytes_(bytes),
      data_(mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
  if (data_ == MAP_FAILED) {
    throw Error(
        fmt::format("cannot get {} of memory for a table; allow it less", format_size(bytes)),
        Error::Kind::failure);
  }
  // A fork, such as an external bot's supervisor, would hold on to a copy. One that goes on using
  // the table, as under Python's multiprocessing, finds it empty.
  madvise(data_, bytes, MADV_WIPEONFORK);
  // Huge pages spare a large table most of its TLB misses. The start is left on small ones,
  // because an easy position is solved in less time than it takes to clear a huge page.
  constexpr std::size_t small_start = 1 << 20;
  if (bytes > small_start) {
    madvise(static_cast<char*>(data_) + small_start, bytes - small_start, MADV_HUGEPAGE);
  }
}

Pages::~Pages() { munmap(data_, bytes_); }

File::File(const std::filesystem::path& path, Mode mode)
    : name_(printable(path.string())),
      mode_(mode),
      descriptor_(open(path.c_str(), flags_for(mode) | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) refuse(mode == Mode::read ? "read" : "write");
}

File::File()
    : name_("standard input"),
      mode_(Mode::read),
      descriptor_(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)) {
  if (descriptor_ < 0) refuse("read");
}

File::~File() { close(descriptor_); }

bool File::await_input(std::chrono::milliseconds time) const {
  pollfd input{descriptor_, POLLIN, 0};
  return poll(&input, 1, static_cast<int>(time.count())) > 0;
}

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

// Some file systems cannot sync, and there it is better to go on without.
void File::sync() {
  if (fsync(descriptor_) != 0 && errno != EINVAL) refuse("write");
}

// Likewise, some network file systems have no locks.
bool File::try_lock() const {
  return flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void File::refuse(std::string_view action) const {
  const std::string cause = std::generic_category().message(errno);
  throw Error(
      fmt::format("cannot {} {}: {}", action, name_, cause),
      mode_ == Mode::read && action == "read" ? Error::Kind::bad_input : Error::Kind::failure);
}

}  // namespace connectk
