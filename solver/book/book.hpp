// An opening book: the exact scores of some positions of one shape. It is searched in the form that
// it has on disk (docs/algorithms.md), so there is nothing to unpack. Copies share the bytes.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <connectk/solver.hpp>

#include "solver/bounds.hpp"

namespace connectk::solver {

// Names a position and its mirror image, and no other position of the shape.
using BookKey = std::string;
BookKey book_key(const Game& game);
std::size_t book_key_size(Shape shape);

using BookScores = std::map<BookKey, Score>;

struct BookHeader {
  Shape shape;
  int plies = 0;          // It is meant to hold every position of up to this many moves.
  bool complete = false;  // It does, apart from those decided statically.
  int deepest = 0;        // No position in it has more moves.
};

class Book {
 public:
  Book(Shape shape, int plies, bool complete, const BookScores& scores);

  // Throws an Error, with the reason, unless the file is a sound book.
  static Book read(const std::filesystem::path& path);
  static std::optional<Book> built_in(Shape shape);

  // Readers see the old file or the new, never a part.
  void write(const std::filesystem::path& path) const;

  const BookHeader& header() const { return header_; }
  std::string_view bytes() const { return bytes_; }
  std::size_t size() const;
  BookScores scores() const;

  // Throws an Error unless the checksum and the layout hold. Only a built-in book is spared this.
  void verify() const;

  // The game has the book's shape.
  std::optional<Score> find(const Game& game) const;

  // The position's score, or else what its children in the book prove.
  Bounds bounds(const Game& game) const;

 private:
  explicit Book(std::string_view bytes);
  explicit Book(std::shared_ptr<const std::string> storage);

  struct Group;
  std::size_t groups() const;
  Group group(std::size_t index) const;
  std::size_t start_of(std::size_t index) const;
  std::size_t end_of(std::size_t index) const;

  std::shared_ptr<const std::string> storage_;  // Null for a built-in book.
  std::string_view bytes_;
  BookHeader header_;
  std::string_view headings_;  // For each group, its column heights and where its entries end.
  std::string_view entries_;
};

}  // namespace connectk::solver
