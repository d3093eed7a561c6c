#include <fmt/core.h>

#include "cli/manual/manual.hpp"
#include "cli/options/arguments.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

constexpr std::string_view opening = R"(.SH NAME
connectk \- play, solve and study connect\-k on any board
.SH SYNOPSIS
.B connectk
.I COMMAND
.RI [ OPTIONS ]
.SH DESCRIPTION
Plays Connect Four and its relatives, solves positions exactly, runs tournaments between bots, and
counts lines and positions.
A board is written as columns x rows, and k is the length of a winning line.
Durations are written like 250ms, 2s or 1.5m, and sizes like 64M or 1G.
Results go to standard output, and progress and messages to standard error.
.SH COMMANDS
)";

constexpr std::string_view closing = R"(.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
A check failed, or the work could not be finished.
.TP
.B 2
Bad arguments or input.
.TP
.B 130
Interrupted.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.SH FILES
Both are under the prefix that holds
.IR bin/connectk .
.TP
.I share/connectk/configs
Example tournaments and bots.
.TP
.I share/doc/connectk
The full manual.
)";

// Text that roff takes literally, and that can be pasted into a shell.
std::string escaped(std::string_view text) {
  return "\\&" + replaced(replaced(replaced(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

std::string section(const Command& command) {
  std::string text =
      fmt::format(".SS connectk {} [OPTIONS] {}\n", command.name, escaped(command.operands.usage));
  for (const std::string_view paragraph : split(command.details, '\n')) {
    text += paragraph.empty() ? ".PP\n" : escaped(paragraph) + '\n';
  }
  for (const Option& option : command.options) {
    text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", escaped(flag_of(option.name)),
                        escaped(option.value), escaped(option.help));
  }
  text += ".PP\n.EX\n";
  for (const std::string_view example : command.examples) {
    text += fmt::format("connectk {}\n", escaped(example));
  }
  return text + ".EE\n";
}

}  // namespace

std::string man_page(std::span<const Command> commands) {
  std::string text =
      fmt::format(".TH CONNECTK 1 \"\" \"connectk " CONNECTK_VERSION "\"\n{}", opening);
  for (const Command& command : commands) text += section(command);
  return text += closing;
}

}  // namespace connectk::cli
