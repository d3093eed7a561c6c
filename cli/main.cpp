// Finds the subcommand, runs it, and turns whatever goes wrong into a message and an exit status.
#include <pthread.h>

#include <algorithm>
#include <exception>
#include <new>
#include <string>
#include <vector>

#include <connectk/error.hpp>

#include "cli/arguments.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/help.hpp"
#include "core/text.hpp"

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
  return command.run(Arguments(command, words));
}

// A search of the largest boards goes 3M deep, and under `ulimit -s unlimited` a thread gets 2M.
void give_threads_room() {
#ifdef __linux__
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 8 << 20);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
#endif
}

Status run(std::vector<std::string> words) {
  try {
    const Status status = dispatch(std::move(words));
    flush_output();
    return status;
  } catch (const Error& error) {
    report(error.what());
    return error.kind() == Error::Kind::bad_input ? Status::bad_input : Status::failed;
  } catch (const std::bad_alloc&) {
    report("out of memory");
  } catch (const std::exception& error) {
    report(error.what());
  }
  return Status::failed;
}

}  // namespace
}  // namespace connectk::cli

int main(int argc, char** argv) {
  connectk::cli::give_threads_room();
  return static_cast<int>(connectk::cli::run({argv + 1, argv + argc}));
}
