#include "tournament/run/results_folder.hpp"

#include <algorithm>
#include <cctype>
#include <system_error>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "util/file.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) {
  std::error_code unreachable;
  return fs::exists(path, unreachable);
}

}  // namespace

std::string forfeit_log_name(int agent, std::string_view name) {
  std::string plain(name);
  std::ranges::replace_if(
      plain, [](unsigned char byte) { return std::isalnum(byte) == 0 && byte != '-'; }, '_');
  return fmt::format("{}/{}-{}.log", logs_folder_name, agent + 1, plain);
}

bool holds_log(const fs::path& folder) { return is_there(folder / games_file_name); }

void check_results_folder(const fs::path& folder) {
  const std::string name = printable(folder.string());
  if (is_there(folder) && !fs::is_directory(folder)) {
    throw Error(fmt::format("{} is not a folder; choose one", name))
        .with({Remedy::Setting::folder});
  }
  for (const std::string_view derived : {standings_file_name, report_file_name}) {
    if (is_there(folder / derived) && !holds_log(folder)) {
      throw Error(fmt::format("{} holds a {} without its games, which a run would overwrite; {}",
                              name, derived, choose_another_folder))
          .with({Remedy::Setting::folder});
    }
  }
}

fs::path prepare_results_folder(const fs::path& folder) {
  check_results_folder(folder);
  try {
    make_folder(folder);
  } catch (const Error& error) {
    throw Error(fmt::format("{}; choose another", error.what()), error.kind())
        .with({Remedy::Setting::folder});
  }
  return folder / games_file_name;
}

}  // namespace connectk
