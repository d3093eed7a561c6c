// The positions that a build has solved, each added to a file as soon as it is known. A record is a
// fact about the shape, whatever the build's options were, and has its own checksum: a torn or
// damaged one is dropped, and costs only the time to solve it again.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>

#include "solver/book/book.hpp"
#include "util/file.hpp"

namespace connectk::solver {

class BookJournal {
 public:
  struct Record {
    Score score;
    std::uint64_t nodes = 0;
  };

  // Starts the file if it is missing. Throws an Error if it is anything but this shape's journal.
  BookJournal(const std::filesystem::path& path, Shape shape);

  std::optional<Record> find(const BookKey& key) const;
  void add(const BookKey& key, Record record);

 private:
  std::uint64_t load(Shape shape);

  File file_;
  std::map<BookKey, Record> records_;
};

}  // namespace connectk::solver
