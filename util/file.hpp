// An open file, with what streams lack: a lock, truncation, writes that reach the system at once,
// and errors that say why. Child processes do not inherit it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace connectk {

class File {
 public:
  enum class Mode : std::uint8_t {
    read,
    append,   // Reads from the start and writes at the end. Makes the file if it is missing.
    replace,  // Writes a file that starts empty.
  };

  File(const std::filesystem::path& path, Mode mode);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  // The path, fit for a message.
  const std::string& name() const { return name_; }

  // Adds the next piece of the file to `text`. False at the end.
  bool read_more(std::string& text);

  void write(std::string_view text);
  void truncate(std::int64_t size);

  // False if another holds the lock. It lasts until the file is closed or the process ends.
  bool try_lock() const;

 private:
  [[noreturn]] void refuse(std::string_view action) const;

  std::string name_;
  Mode mode_;
  int descriptor_;
};

// Readers see the old text or the new, never a part.
void replace_file(const std::filesystem::path& path, std::string_view text);

// With its parents, if they are missing.
void make_folder(const std::filesystem::path& folder);

}  // namespace connectk
