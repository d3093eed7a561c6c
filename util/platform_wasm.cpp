// The platform of a browser's Worker: one thread, a small memory, and no files.
#include <cstdlib>
#include <cstring>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "util/platform.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk {

int available_cores() { return 1; }

// What a phone can spare for a page.
std::uint64_t available_memory() { return std::uint64_t{256} << 20; }

std::uint64_t open_file_limit() { return 0; }

void give_threads_room() {}

std::string_view environment(const char* /*name*/) { return ""; }

std::vector<std::string> matching_paths(const std::string& /*pattern*/,
                                        const std::filesystem::path& /*folder*/) {
  return {};
}

// The browser decodes a file as it reads it, so all text arrives as UTF-8.
std::string take_utf16(std::string& /*bytes*/, bool /*big_endian*/) {
  throw Error("this system cannot read UTF-16; save the file as UTF-8", Error::Kind::failure);
}

// WebAssembly cannot map memory, so here the whole size is paid for at once.
Pages::Pages(std::size_t bytes) : bytes_(bytes) {
  constexpr std::size_t cache_line = 64;
  data_ = std::aligned_alloc(cache_line, (bytes / cache_line + 1) * cache_line);
  if (data_ == nullptr) {
    throw Error(fmt::format("cannot get {} of memory for a table", format_size(bytes)),
                Error::Kind::failure);
  }
  std::memset(data_, 0, bytes_);
}

Pages::~Pages() { std::free(data_); }

File::File() : File("standard input", Mode::read) {}

File::File(const std::filesystem::path& path, Mode mode)
    : name_(printable(path.string())), mode_(mode), descriptor_(-1) {
  static_cast<void>(descriptor_);
  refuse(mode_ == Mode::read ? "read" : "write");
}

File::~File() = default;

bool File::await_input(std::chrono::milliseconds /*time*/) const { refuse("read"); }
bool File::read_more(std::string& /*text*/) { refuse("read"); }
void File::write(std::string_view /*text*/) { refuse("write"); }
void File::truncate(std::int64_t /*size*/) { refuse("write"); }
void File::sync() { refuse("write"); }
bool File::try_lock() const { refuse("lock"); }

void File::refuse(std::string_view action) const {
  throw Error(fmt::format("cannot {} {}: a browser has no files", action, name_),
              Error::Kind::failure);
}

}  // namespace connectk
