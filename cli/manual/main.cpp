// Writes the man page and the completions into the working folder.
#include <exception>

#include "cli/manual/manual.hpp"
#include "cli/output/console.hpp"
#include "util/file.hpp"

int main() try {
  using namespace connectk;
  const std::vector<cli::Command> commands = cli::all_commands();
  replace_file("connectk.1", man_page(commands));
  replace_file("connectk.bash", bash_completion(commands));
  replace_file("_connectk", zsh_completion(commands));
  replace_file("connectk.fish", fish_completion(commands));
  return 0;
} catch (const std::exception& error) {
  connectk::cli::report(error.what());
  return 1;
}
