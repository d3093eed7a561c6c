// Keeps a server's state between runs. Servers that run side by side each lock a file of their own.
// Trouble with the file never ends a game: it is told through `on_note`, and play goes on.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "play/api/session_json.hpp"
#include "util/file.hpp"

namespace connectk::play {

using OnNote = std::function<void(const std::string& note)>;

// $XDG_STATE_HOME/connectk, or ~/.local/state/connectk. Empty if there is no home.
std::filesystem::path default_state_folder();

class StateFile {
 public:
  StateFile(const std::filesystem::path& folder, OnNote on_note);

  // A file that cannot be read is set aside under another name.
  State read(std::uint64_t seed);

  // The file holds the old state or the new, never a part.
  void write(const State& state);

 private:
  void claim_file_in(const std::filesystem::path& folder);
  void warn(const std::string& cause);

  OnNote on_note_;
  std::filesystem::path path_;  // Empty if none could be claimed.
  std::optional<File> lock_;
  bool warned_ = false;
};

}  // namespace connectk::play
