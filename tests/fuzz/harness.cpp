// libFuzzer's entry points. The variable CONNECTK_FUZZ names the target.
#include "tests/fuzz/harness.hpp"

#include <cstdint>
#include <cstdlib>
#include <map>

#include <fmt/core.h>

#include "util/text.hpp"

namespace connectk::fuzz {
namespace {

namespace fs = std::filesystem;
using Target = void (*)(std::string_view);

Target chosen_target() {
  const std::map<std::string_view, Target> targets{
      {"positions", positions},   {"config", config},      {"games", games},
      {"cache", cache},           {"book", book},          {"journal", journal},
      {"requests", requests},     {"state", state},        {"ugi-server", ugi_server},
      {"ugi-client", ugi_client}, {"game-file", game_file}};
  const char* const name = std::getenv("CONNECTK_FUZZ");
  expect(name != nullptr && targets.contains(name), "set CONNECTK_FUZZ to a target's name");
  return targets.at(name);
}

struct TemporaryFolder {
  TemporaryFolder() { expect(mkdtemp(path.data()) != nullptr, "cannot make " + path); }
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  std::string path = fs::temp_directory_path() / "connectk-fuzz-XXXXXX";
};

}  // namespace

void expect(bool holds, std::string_view detail, std::source_location place) {
  if (holds) return;
  fmt::print(stderr, "{}:{}: this does not hold: {}\n", place.file_name(), place.line(),
             printable(detail));
  std::abort();
}

void expect_printable(std::string_view message) {
  expect(!message.empty() && printable(message) == message, message);
}

fs::path fresh_folder() {
  static const TemporaryFolder folder;
  for (const fs::path& entry : fs::directory_iterator(folder.path)) fs::remove_all(entry);
  return folder.path;
}

}  // namespace connectk::fuzz

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const auto target = connectk::fuzz::chosen_target();
  try {
    target({reinterpret_cast<const char*>(bytes), size});
  } catch (const connectk::Error& error) {
    connectk::fuzz::expect_printable(error.what());
  }
  return 0;
}
