#include "cli/solver_flags.hpp"

#include "core/quantities.hpp"

namespace connectk::cli {

SolverOptions solver_options(const Arguments& arguments) {
  constexpr int most_threads = 1024;
  return {.memory = arguments.parsed(memory_option.name, parse_size).value_or(0),
          .threads = arguments.integer(threads_option.name, 1, most_threads).value_or(0)};
}

}  // namespace connectk::cli
