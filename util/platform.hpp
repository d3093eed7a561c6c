// All that the libraries need of an operating system beyond standard C++, unless they start another
// program. platform_linux.cpp provides it, and platform_wasm.cpp does in a browser.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace connectk {

// These allow for affinity masks, the cgroups of containers and batch jobs, and resource limits.
int available_cores();
std::uint64_t available_memory();
std::uint64_t open_file_limit();

// For a program to call first. A search of the largest boards goes 3M deep, and under
// `ulimit -s unlimited` a thread would get 2M.
void give_threads_room();

// The variable's value; empty if it is not set.
std::string_view environment(const char* name);

// The paths that a pattern such as "bots/*.py" matches from `folder`, sorted, and written from
// there too.
std::vector<std::string> matching_paths(const std::string& pattern,
                                        const std::filesystem::path& folder);

// Takes the whole characters from the front of `bytes`, and returns them as UTF-8. Throws an Error
// if they are not UTF-16.
std::string take_utf16(std::string& bytes, bool big_endian);

// Zeroed memory that costs nothing until it is touched, so a large cap does not slow the start.
class Pages {
 public:
  // Throws an Error if the system will not promise that much.
  explicit Pages(std::size_t bytes);
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages();

  void* data() const { return data_; }

 private:
  std::size_t bytes_;
  void* data_ = nullptr;
};

// An open file, with what streams lack: a lock, truncation, writes that reach the system at once,
// and errors that say why. Child processes do not inherit it.
class File {
 public:
  enum class Mode : std::uint8_t {
    read,
    append,   // Reads from the start and writes at the end. Makes the file if it is missing.
    replace,  // Writes a file that starts empty.
  };

  File();  // Standard input.
  File(const std::filesystem::path& path, Mode mode);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  // The path, fit for a message.
  const std::string& name() const { return name_; }

  // Whether read_more() would return at once, now or within the time.
  bool await_input(std::chrono::milliseconds time) const;

  // Adds the next piece of the file to `text`. False at the end.
  bool read_more(std::string& text);

  void write(std::string_view text);
  void truncate(std::int64_t size);

  // Returns when what was written would outlast a power cut. For a folder, that is its names.
  void sync();

  // False if another holds the lock. It lasts until the file is closed or the process ends.
  bool try_lock() const;

 private:
  [[noreturn]] void refuse(std::string_view action) const;

  std::string name_;
  Mode mode_;
  int descriptor_;
};

}  // namespace connectk
