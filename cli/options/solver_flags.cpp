#include "cli/options/solver_flags.hpp"

#include "util/platform.hpp"
#include "util/quantities.hpp"

namespace connectk::cli {

SolverOptions solver_options(const Arguments& arguments) {
  constexpr int most_threads = 1024;
  arguments.refuse_together(book_option.name, no_book_option.name);
  return {.memory = arguments.parsed(memory_option.name, parse_size).value_or(0),
          .threads =
              arguments.integer(threads_option.name, 1, most_threads).value_or(available_cores()),
          .use_book = !arguments.has(no_book_option.name),
          .book_file = arguments.text(book_option.name).value_or("")};
}

}  // namespace connectk::cli
