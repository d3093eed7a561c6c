// Builds, merges and checks books. Every score comes from a search without a book, or from such
// scores by minimax. Each function returns nothing if it is stopped.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "solver/book/book.hpp"

namespace connectk::solver {

struct BookProgress {
  int ply = 0;  // Of the positions that a build is solving.
  std::int64_t done = 0;
  std::int64_t total = 0;
  std::uint64_t nodes = 0;  // What those that are done took, in this run or an earlier one.
};

struct BookOptions {
  SolverOptions solver;  // Its book is not used.
  std::stop_token stop;
  // Called before the first search of a batch and after each, by one thread at a time.
  std::function<void(const BookProgress&)> on_progress;
};

struct BookPlan {
  Shape shape;
  int plies = 0;
  // A position that takes more nodes than this has its children added too, and so on down.
  std::optional<std::uint64_t> deepen_above;
  int part = 1;  // From 1 to `parts`.
  int parts = 1;
};

// The most of one ply that a build can hold on this machine, and what it throws for a ply with
// more.
std::int64_t most_book_positions();
Error too_many_positions(std::int64_t ply);

// Solves only what the journal lacks, and adds that to it.
std::optional<Book> build_book(const BookPlan& plan, const std::filesystem::path& journal_path,
                               const BookOptions& options);

// Throws an Error if the books, of which there is at least one, differ in shape or in a score.
std::optional<Book> merge_books(std::span<const std::filesystem::path> paths,
                                const std::stop_token& stop = {});

struct BookCheck {
  std::int64_t solved = 0;
  std::vector<std::string> faults;
};

// Compares every position with its children, and a seeded sample with a fresh search.
std::optional<BookCheck> check_book(const Book& book, int sample, std::uint64_t seed,
                                    const BookOptions& options);

}  // namespace connectk::solver
