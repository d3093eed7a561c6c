#include "play/http/browser.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <string_view>
#include <vector>

#include "util/platform.hpp"
#include "util/text.hpp"

extern char** environ;  // NOLINT: only some systems declare it.

namespace connectk::play {
namespace {

// Apart from our terminal and our signals, so that it prints nothing here and outlives a Ctrl-C.
bool start_apart(std::vector<std::string> words) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  }
  posix_spawnattr_t settings;
  posix_spawnattr_init(&settings);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&settings, &signals);
  sigaddset(&signals, SIGPIPE);
  posix_spawnattr_setsigdefault(&settings, &signals);
  posix_spawnattr_setflags(&settings,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &files, &settings, arguments.data(), environ);
  posix_spawnattr_destroy(&settings);
  posix_spawn_file_actions_destroy(&files);
  return error == 0;
}

// By custom, "%s" marks the place of the address, which otherwise comes last.
bool open_with(std::string_view command, const std::string& address) {
  std::vector<std::string> words;
  for (const std::string_view word : words_of(command))
    words.push_back(replaced(word, "%s", address));
  if (!contains(command, "%s")) words.push_back(address);
  return !trimmed(command).empty() && start_apart(words);
}

}  // namespace

bool has_display() {
  return !environment("DISPLAY").empty() || !environment("WAYLAND_DISPLAY").empty();
}

bool open_browser(const std::string& address) {
  std::vector<std::string_view> commands = words_of(environment("BROWSER"), ":");
  commands.emplace_back("xdg-open");
  return std::ranges::any_of(commands,
                             [&](std::string_view command) { return open_with(command, address); });
}

}  // namespace connectk::play
