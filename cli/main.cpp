// Finds the subcommand, runs it, and turns whatever goes wrong into a message and an exit status.
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <exception>
#include <new>
#include <string>
#include <system_error>
#include <vector>

#include <connectk/error.hpp>

#include "cli/command.hpp"
#include "cli/options/arguments.hpp"
#include "cli/options/remedies.hpp"
#include "cli/output/console.hpp"
#include "cli/output/help.hpp"
#include "util/platform.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

bool asks_for_help(std::string_view word) { return word == "--help" || word == "-h"; }
bool is_help_command(std::string_view word) { return word == "help" || asks_for_help(word); }

const Command& find_command(const std::vector<Command>& commands, std::string_view name) {
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  if (name.starts_with('-')) {
    throw Error("a command must come before " + quoted(name) + "; see 'connectk --help'");
  }
  throw Error(unknown_word("command", name, names));
}

void refuse_beyond(const std::vector<std::string>& words, std::size_t most) {
  if (words.size() <= most) return;
  throw Error("unexpected argument " + quoted(words[most]) + "; see 'connectk --help'");
}

Status dispatch(std::vector<std::string> words) {
  const std::vector<Command> commands = all_commands();
  if (words.empty() || is_help_command(words.front())) {
    refuse_beyond(words, 2);
    const bool general = words.empty() || is_help_command(words.back());
    print(general ? program_help(commands) : command_help(find_command(commands, words.back())));
    return Status::done;
  }
  if (words.front() == "--version") {
    refuse_beyond(words, 1);
    print_line("connectk " CONNECTK_VERSION);
    return Status::done;
  }
  const Command& command = find_command(commands, words.front());
  words.erase(words.begin());
  if (std::any_of(words.begin(), std::ranges::find(words, "--"), asks_for_help)) {
    print(command_help(command));
    return Status::done;
  }
  try {
    return command.run(Arguments(command, words));
  } catch (const Error& error) {
    throw Error(with_flags(error, &command), error.kind());
  }
}

// A closed pipe and a limit on file size then fail a write, rather than kill without a word. Unlike
// SIG_IGN, a handler is not passed on to the programs that we start.
void survive_failed_writes() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, [](int) {});
}

// If a standard stream is closed, the next file to be opened would take its place, and its text.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

Status explain(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const Error& error) {
    report(error.what());
    if (error.kind() == Error::Kind::bad_input) return Status::bad_input;
  } catch (const std::bad_alloc&) {
    report("out of memory; give it more, or ask for less at a time");
  } catch (const std::system_error& error) {
    report(error.code() == std::errc::resource_unavailable_try_again
               ? "cannot start a thread, for lack of memory or of processes; use fewer threads, or "
                 "raise the limit with ulimit"
               : error.what());
  } catch (const std::exception& error) {
    report(error.what());
  }
  return Status::failed;
}

// Memory can also run out where no exception may pass: in a destructor, or a library's thread.
[[noreturn]] void explain_and_exit() {
  if (!std::current_exception()) std::abort();
  std::_Exit(static_cast<int>(explain(std::current_exception())));
}

Status run(std::vector<std::string> words) {
  try {
    const Status status = dispatch(std::move(words));
    flush_output();
    return status;
  } catch (...) {
    return explain(std::current_exception());
  }
}

}  // namespace
}  // namespace connectk::cli

int main(int argc, char** argv) {
  connectk::give_threads_room();
  connectk::cli::occupy_closed_streams();
  connectk::cli::survive_failed_writes();
  std::set_terminate(connectk::cli::explain_and_exit);
  return static_cast<int>(connectk::cli::run({argv + 1, argv + argc}));
}
