#include "play/server/state_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "core/text.hpp"

namespace connectk::play {
namespace {

namespace fs = std::filesystem;

// The XDG specification has a relative path ignored.
fs::path folder_named_by(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value == '/' ? value : "";
}

std::string system_cause() { return std::generic_category().message(errno); }

}  // namespace

fs::path default_state_folder() {
  if (const fs::path state = folder_named_by("XDG_STATE_HOME"); !state.empty()) {
    return state / "connectk";
  }
  const fs::path home = folder_named_by("HOME");
  return home.empty() ? home : home / ".local/state/connectk";
}

StateFile::StateFile(const fs::path& folder, OnNote on_note) : on_note_(std::move(on_note)) {
  std::error_code error;
  if (folder.empty()) {
    warn("a file", "neither XDG_STATE_HOME nor HOME names a folder");
  } else if (fs::create_directories(folder, error); error) {
    warn(folder, error.message());
  } else {
    claim_file_in(folder);
  }
}

StateFile::~StateFile() {
  if (lock_ >= 0) close(lock_);
}

void StateFile::claim_file_in(const fs::path& folder) {
  for (int number = 1; path_.empty(); ++number) {
    const fs::path stem = folder / (number == 1 ? "sitting" : fmt::format("sitting-{}", number));
    lock_ = open((stem.string() + ".lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600);
    if (lock_ < 0) {
      warn(folder, system_cause());
      return;
    }
    if (flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      close(lock_);
    } else {
      path_ = stem.string() + ".json";
    }
  }
}

State StateFile::read(std::uint64_t seed) {
  std::error_code error;
  if (!fs::exists(path_, error)) return {};
  try {
    const std::ifstream file(path_);
    if (!file) throw Error(system_cause());
    std::ostringstream text;
    text << file.rdbuf();
    return read_kept_state(Fields(text.str()), seed);
  } catch (const Error& cause) {
    const fs::path aside = path_.string() + ".unread";
    fs::rename(path_, aside, error);
    on_note_(fmt::format("starting afresh, since {} cannot be read: {}{}",
                         printable(path_.string()), cause.what(),
                         error ? "" : "; it is now " + printable(aside.string())));
    return {};
  }
}

void StateFile::write(const State& state) {
  if (path_.empty()) return;
  const fs::path draft = path_.string() + ".new";
  if (!(std::ofstream(draft) << kept_state_json(state).text() << '\n' << std::flush)) {
    warn(draft, system_cause());
    return;
  }
  std::error_code error;
  fs::rename(draft, path_, error);
  if (error) warn(path_, error.message());
}

void StateFile::warn(const fs::path& place, const std::string& cause) {
  if (std::exchange(warned_, true)) return;
  on_note_(fmt::format("cannot keep the game in {}: {}; it will not outlast this run",
                       printable(place.string()), cause));
}

}  // namespace connectk::play
