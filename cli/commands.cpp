#include "cli/command.hpp"

namespace connectk::cli {

std::vector<Command> all_commands() {
  return {play_command(),   solve_command(),      bench_command(),
          book_command(),   tournament_command(), report_command(),
          agents_command(), engine_command(),     lines_command()};
}

}  // namespace connectk::cli
