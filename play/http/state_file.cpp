#include "play/http/state_file.hpp"

#include <system_error>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "util/platform.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::play {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_state = std::size_t{1} << 20;

// The XDG specification has a relative path ignored.
fs::path folder_named_by(const char* variable) {
  const std::string_view value = environment(variable);
  return value.starts_with('/') ? value : "";
}

fs::path state_folder() {
  const fs::path state = folder_named_by("XDG_STATE_HOME");
  const fs::path home = folder_named_by("HOME");
  if (state.empty() && home.empty()) throw Error("neither XDG_STATE_HOME nor HOME names a folder");
  return (state.empty() ? home / ".local/state" : state) / "connectk";
}

}  // namespace

StateFile::StateFile(OnNote on_note) : on_note_(std::move(on_note)) {
  try {
    const fs::path folder = state_folder();
    make_folder(folder);
    claim_file_in(folder);
  } catch (const Error& error) {
    warn(error.what());
  }
}

void StateFile::claim_file_in(const fs::path& folder) {
  for (int number = 1; path_.empty(); ++number) {
    const fs::path stem = folder / (number == 1 ? "sitting" : fmt::format("sitting-{}", number));
    if (lock_.emplace(stem.string() + ".lock", File::Mode::append).try_lock()) {
      path_ = stem.string() + ".json";
    }
  }
}

void StateFile::read(const std::function<void(std::string_view)>& restore) {
  std::error_code error;
  if (!fs::exists(path_, error)) return;
  try {
    File file(path_, File::Mode::read);
    std::string text;
    while (file.read_more(text)) {
      if (text.size() > largest_state)
        throw Error("it is larger than " + format_size(largest_state));
    }
    restore(text);
  } catch (const Error& cause) {
    const fs::path aside = path_.string() + ".unread";
    fs::rename(path_, aside, error);
    on_note_(fmt::format("starting afresh, since {} cannot be read: {}{}",
                         printable(path_.string()), cause.what(),
                         error ? "" : "; it is now " + printable(aside.string())));
  }
}

void StateFile::write(std::string_view text) {
  if (path_.empty()) return;
  try {
    replace_file(path_, text);
  } catch (const Error& error) {
    warn(error.what());
  }
}

void StateFile::warn(const std::string& cause) {
  if (std::exchange(warned_, true)) return;
  on_note_(fmt::format("cannot keep the game, so it will not outlast this run: {}", cause));
}

}  // namespace connectk::play
