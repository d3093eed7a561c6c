// The options that every command with a solver in it shares.
#pragma once

#include <connectk/solver.hpp>

#include "cli/options/arguments.hpp"

namespace connectk::cli {

inline constexpr Option threads_option{"threads", "N", "threads to use (default: all cores)"};
inline constexpr Option memory_option{
    "memory", "SIZE", "cap on the tables, such as 512M (default: a quarter of the machine's)"};
inline constexpr Option give_up_option{"time-limit", "T",
                                       "give up on a position after this long, such as 2s"};
inline constexpr Option book_option{"book", "FILE",
                                    "use this opening book (default: the built-in one, for 7x6)"};
inline constexpr Option no_book_option{"no-book", "", "search without an opening book"};

SolverOptions solver_options(const Arguments& arguments);

}  // namespace connectk::cli
