// Keeps a server's state between runs. Servers that run side by side each lock a file of their own.
// Trouble with the file never ends a game: it is told through `on_note`, and play goes on.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "util/file.hpp"

namespace connectk::play {

using OnNote = std::function<void(const std::string& note)>;

class StateFile {
 public:
  // In $XDG_STATE_HOME/connectk, or ~/.local/state/connectk.
  explicit StateFile(OnNote on_note);

  // Hands the file's text to `restore`, if there is a file. One that cannot be read, or at which
  // `restore` throws an Error, is set aside under another name.
  void read(const std::function<void(std::string_view)>& restore);

  // The file holds the old state or the new, never a part.
  void write(std::string_view text);

 private:
  void claim_file_in(const std::filesystem::path& folder);
  void warn(const std::string& cause);

  OnNote on_note_;
  std::filesystem::path path_;  // Empty if none could be claimed.
  std::optional<File> lock_;
  bool warned_ = false;
};

}  // namespace connectk::play
