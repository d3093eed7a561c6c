#include <fmt/format.h>
#include <fmt/ranges.h>

#include <connectk/registry.hpp>

#include "cli/manual/manual.hpp"
#include "cli/options/arguments.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

bool names_a_path(std::string_view value) {
  return value == "F" || contains(value, "FILE") || contains(value, "DIR") ||
         contains(value, "CONFIG") || contains(value, "AGENT");
}

// What a command's first operand may be, other than a path, with spaces between.
std::string first_words(const Command& command) {
  const std::string_view first = split(command.operands.usage, ' ').front();
  if (contains(first, "|")) return fmt::format("{}", fmt::join(split(first, '|'), " "));
  std::vector<std::string> names;
  if (contains(first, "AGENT") || contains(first, "TYPE")) {
    const AgentRegistry registry;
    for (const AgentType& type : registry.types()) names.push_back(type.name);
  }
  return fmt::format("{}", fmt::join(names, " "));
}

// For use between double quotes, with a backslash before each of the `special` letters.
std::string escaped(std::string_view text, std::string_view special) {
  std::string safe;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) safe += '\\';
    safe += letter;
  }
  return safe;
}

std::string for_zsh(std::string_view text) { return escaped(text, "\\\"$`[]:"); }
std::string for_fish(std::string_view text) { return escaped(text, "\\\"$"); }

}  // namespace

std::string bash_completion(std::span<const Command> commands) {
  std::vector<std::string_view> names;
  std::string cases;
  for (const Command& command : commands) {
    names.push_back(command.name);
    std::vector<std::string> flags{"--help"};
    for (const Option& option : command.options) flags.push_back(flag_of(option.name));
    cases += fmt::format("    {}) flags='{}' words='{}' ;;\n", command.name, fmt::join(flags, " "),
                         first_words(command));
  }
  return fmt::format(R"(_connectk() {{
  local flags='' words=''
  case ${{COMP_WORDS[1]}} in
{1}    help) words='{0}' ;;
  esac
  if ((COMP_CWORD == 1)); then
    flags='--help --version' words='{0} help'
  elif ((COMP_CWORD > 2)); then
    words=''
  fi
  [[ $2 == -* ]] && words=$flags
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _connectk connectk
)",
                     fmt::join(names, " "), cases);
}

std::string zsh_completion(std::span<const Command> commands) {
  std::string summaries;
  std::string cases;
  for (const Command& command : commands) {
    summaries += fmt::format("  \"{}:{}\"\n", command.name, for_zsh(command.summary));
    cases += fmt::format("  {}) _arguments --help", command.name);
    for (const Option& option : command.options) {
      cases += fmt::format(" \\\n    \"{}[{}]", flag_of(option.name), for_zsh(option.help));
      if (!option.value.empty()) {
        cases += fmt::format(":{}:{}", for_zsh(option.value),
                             names_a_path(option.value) ? "_files" : "");
      }
      cases += '"';
    }
    const bool paths = names_a_path(command.operands.usage);
    if (const std::string words = first_words(command); !words.empty()) {
      cases += fmt::format(" \"1: :{{compadd {}{}}}\"", words, paths ? " || _files" : "");
    }
    cases += fmt::format(" \"*: :{}\" ;;\n", paths ? "_files" : "");
  }
  return fmt::format(R"(#compdef connectk
local -a summaries=(
{})
if ((CURRENT == 2)); then
  _describe command summaries
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     summaries, cases);
}

std::string fish_completion(std::span<const Command> commands) {
  std::string text = "complete -c connectk -f\n";
  for (const Command& command : commands) {
    text += fmt::format("complete -c connectk -n __fish_use_subcommand -a {} -d \"{}\"\n",
                        command.name, for_fish(command.summary));
    const std::string within =
        fmt::format("complete -c connectk -n '__fish_seen_subcommand_from {}'", command.name);
    text += fmt::format("{} {} -a '{}'\n", within,
                        names_a_path(command.operands.usage) ? "-F" : "-f", first_words(command));
    for (const Option& option : command.options) {
      const std::string_view value = names_a_path(option.value) ? " -rF" : " -x";
      text += fmt::format("{} -{} {}{} -d \"{}\"\n", within, option.name.size() == 1 ? 's' : 'l',
                          option.name, option.value.empty() ? "" : value, for_fish(option.help));
    }
  }
  return text;
}

}  // namespace connectk::cli
