#include "cli/options/remedies.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "util/text.hpp"

namespace connectk::cli {
namespace {

// In the order of Remedy::Setting.
constexpr std::array<std::string_view, 8> remedy_options{
    "board", "zero-based", "format", "out", "no-book", "port", "threads", "keep-going"};

std::string advice_for(const Remedy& remedy, std::string_view option) {
  using enum Remedy::Setting;
  if (remedy.setting == first_column) {
    return remedy.value == "0" ? "try --zero-based" : "try without --zero-based";
  }
  if (remedy.setting == book) return "try --no-book, and see 'connectk book check'";
  if (remedy.setting == keep_going) return "--keep-going plays without those that do not load";
  if (!remedy.value.empty()) return fmt::format("try --{} {}", option, remedy.value);
  return remedy.setting == shape ? "see --board and -k" : fmt::format("see --{}", option);
}

}  // namespace

std::string with_flags(const Error& error, const Command* command) {
  std::vector<std::string> advice;
  for (const Remedy& remedy : error.remedies()) {
    const std::string_view option = remedy_options.at(static_cast<std::size_t>(remedy.setting));
    if (command && std::ranges::count(command->options, option, &Option::name) == 0) continue;
    advice.push_back(advice_for(remedy, option));
  }
  if (advice.empty()) return error.what();
  const char gap = contains(error.what(), "\n") ? '\n' : ' ';
  return fmt::format("{}{}({})", error.what(), gap, fmt::join(advice, ", or "));
}

}  // namespace connectk::cli
