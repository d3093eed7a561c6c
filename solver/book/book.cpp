#include "solver/book/book.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "solver/bytes.hpp"
#include "solver/data.hpp"
#include "util/file.hpp"
#include "util/platform.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::solver {
namespace {

constexpr std::string_view magic = "connectk book\n";
constexpr int version = 1;
constexpr std::size_t header_size = 43;
constexpr std::size_t counts_offset = header_size - 16;  // Of the groups, and the entries' bytes.
constexpr std::size_t end_size = 8;

// Scores are stored above this, so that none is negative.
int least_score(Shape shape) { return -(shape.cells() + 1) / 2; }
std::size_t score_size(Shape shape) { return -2 * least_score(shape) < 256 ? 1 : 2; }
std::size_t heading_size(Shape shape) { return shape.width() + end_size; }
std::size_t colours_size(int discs) { return (discs + 7) / 8; }

int discs_in(std::string_view heights) {
  return std::accumulate(heights.begin(), heights.end(), 0);
}

// A byte for each column's height, and then a bit for each disc: 1 for the first player's.
BookKey oriented_key(const Game& game, bool mirrored) {
  const Shape shape = game.shape();
  BookKey key(book_key_size(shape), '\0');
  int bit = 8 * shape.width();
  for (int index = 0; index < shape.width(); ++index) {
    const Column column = mirrored ? shape.mirror(Column(index)) : Column(index);
    key[index] = static_cast<char>(game.height_of(column));
    for (int row = 0; row < game.height_of(column); ++row, ++bit) {
      if (game.at({column.index(), row}) != Player::first) continue;
      key[bit / 8] = static_cast<char>(key[bit / 8] | 1 << bit % 8);
    }
  }
  return key;
}

// Among sorted records of one size, the number of the one that begins with `start`.
std::optional<std::size_t> find_record(std::string_view records, std::size_t size,
                                       std::string_view start) {
  for (std::size_t first = 0, end = records.size() / size; first < end;) {
    const std::size_t middle = first + (end - first) / 2;
    const int order = records.compare(middle * size, start.size(), start);
    if (order == 0) return middle;
    if (order < 0) {
      first = middle + 1;
    } else {
      end = middle;
    }
  }
  return std::nullopt;
}

std::string encoded(Shape shape, int plies, bool complete, const BookScores& scores) {
  const int width = shape.width();
  int deepest = 0;
  std::string headings;
  std::string entries;
  for (auto entry = scores.begin(); entry != scores.end();) {
    const std::string heights = entry->first.substr(0, width);
    const int discs = discs_in(heights);
    deepest = std::max(deepest, discs);
    for (; entry != scores.end() && entry->first.starts_with(heights); ++entry) {
      entries.append(entry->first, width, colours_size(discs));
      append_number(entries, entry->second.value() - least_score(shape), score_size(shape));
    }
    headings += heights;
    append_number(headings, entries.size(), end_size);
  }

  std::string bytes(magic);
  append_number(bytes, version, 2);
  append_shape(bytes, shape);
  append_number(bytes, plies, 2);
  append_number(bytes, complete ? 1 : 0, 1);
  append_number(bytes, deepest, 2);
  append_number(bytes, headings.size() / heading_size(shape), 8);
  append_number(bytes, entries.size(), 8);
  bytes += headings;
  bytes += entries;
  seal(bytes);
  return bytes;
}

Error damaged(std::string_view cause) {
  return Error(fmt::format("the book is damaged: {}; copy or build it again", cause));
}

// From the first bytes of a file and its size, so that a foreign file need not be read.
BookHeader decoded_header(std::string_view bytes, std::uint64_t file_size) {
  if (!bytes.starts_with(magic))
    throw Error("this is not a book; give a file that was built as one");
  if (bytes.size() < header_size || file_size < header_size + checksum_size) {
    throw damaged("it ends within its header");
  }
  bytes.remove_prefix(magic.size());
  if (const std::uint64_t found = take_number(bytes, 2); found != version) {
    throw Error(unknown_version("book", std::to_string(found), version) + "; build it again");
  }
  const auto take = [&](std::size_t size) { return static_cast<int>(take_number(bytes, size)); };
  const int width = take(1);
  const int height = take(1);
  const int k = take(4);
  if (!Shape::playable(width, height, k)) throw damaged("its board is impossible");
  const BookHeader header{Shape(width, height, k), take(2), take(1) != 0, take(2)};
  if (std::max(header.plies, header.deepest) > header.shape.cells()) {
    throw damaged("it is deeper than its board");
  }

  const std::uint64_t groups = take_number(bytes, 8);
  const std::uint64_t entry_bytes = take_number(bytes, 8);
  std::uint64_t room = file_size - header_size - checksum_size;
  if (room / heading_size(header.shape) < groups) throw damaged("it is cut short");
  room -= groups * heading_size(header.shape);
  if (room < entry_bytes) throw damaged("it is cut short");
  if (room > entry_bytes) throw damaged("it has bytes after its end");
  return header;
}

std::string book_bytes_in(const std::filesystem::path& path) {
  std::error_code error;
  const std::uint64_t size = std::filesystem::file_size(path, error);
  if (error) throw Error("cannot read the book: " + error.message());
  decoded_header(read_file(path, header_size), size);
  if (size > available_memory()) {
    throw Error(fmt::format("the book takes {}, and there is only {} of memory", format_size(size),
                            format_size(available_memory())),
                Error::Kind::failure);
  }
  return read_file(path, size);
}

}  // namespace

// The positions that have the same column heights. An entry is their colours and a score.
struct Book::Group {
  Shape shape;
  std::string_view heights;
  std::string_view entries;
  std::size_t colours = colours_size(discs_in(heights));

  std::size_t entry_size() const { return colours + score_size(shape); }
  std::size_t size() const { return entries.size() / entry_size(); }

  BookKey key(std::size_t entry) const {
    BookKey key(heights);
    key += entries.substr(entry * entry_size(), colours);
    key.resize(book_key_size(shape));
    return key;
  }

  Score score(std::size_t entry) const {
    std::string_view bytes = entries.substr(entry * entry_size() + colours);
    return Score(static_cast<int>(take_number(bytes, score_size(shape))) + least_score(shape));
  }
};

BookKey book_key(const Game& game) {
  return std::min(oriented_key(game, false), oriented_key(game, true));
}

std::size_t book_key_size(Shape shape) { return shape.width() + colours_size(shape.cells()); }

Book::Book(Shape shape, int plies, bool complete, const BookScores& scores)
    : Book(std::make_shared<const std::string>(encoded(shape, plies, complete, scores))) {}

Book::Book(std::string_view bytes) : bytes_(bytes), header_(decoded_header(bytes, bytes.size())) {
  bytes.remove_prefix(counts_offset);
  const std::size_t groups = take_number(bytes, 8);
  const std::size_t entry_bytes = take_number(bytes, 8);
  headings_ = bytes.substr(0, groups * heading_size(header_.shape));
  entries_ = bytes.substr(headings_.size(), entry_bytes);
}

Book::Book(std::shared_ptr<const std::string> storage) : Book(std::string_view(*storage)) {
  storage_ = std::move(storage);
}

Book Book::read(const std::filesystem::path& path) {
  try {
    Book book(std::make_shared<const std::string>(book_bytes_in(path)));
    book.verify();
    return book;
  } catch (const Error& error) {
    throw error.at(printable(path.string()));
  }
}

std::optional<Book> Book::built_in(Shape shape) {
  const std::optional<std::string_view> bytes = solver_data(shape, "book");
  return bytes ? std::optional(Book(*bytes)) : std::nullopt;
}

void Book::write(const std::filesystem::path& path) const { replace_file(path, bytes_); }

std::size_t Book::size() const {
  std::size_t size = 0;
  for (std::size_t index = 0; index < groups(); ++index) size += group(index).size();
  return size;
}

BookScores Book::scores() const {
  BookScores scores;
  for (std::size_t index = 0; index < groups(); ++index) {
    const Group some = group(index);
    for (std::size_t entry = 0; entry < some.size(); ++entry) {
      scores.emplace_hint(scores.end(), some.key(entry), some.score(entry));
    }
  }
  return scores;
}

void Book::verify() const {
  if (!is_sealed(bytes_)) throw damaged("its checksum does not match");
  // Whatever else wrote it, a lookup must stay inside it and give a score that can be.
  const Shape shape = header_.shape;
  const auto fits = [&](char height) {
    return static_cast<unsigned char>(height) <= shape.height();
  };
  BookKey last;
  for (std::size_t index = 0; index < groups(); ++index) {
    if (end_of(index) <= start_of(index) || end_of(index) > entries_.size()) {
      throw damaged("its groups overlap");
    }
    const Group some = group(index);
    if (!std::ranges::all_of(some.heights, fits) || discs_in(some.heights) > header_.deepest ||
        some.entries.size() % some.entry_size() != 0) {
      throw damaged("a group is impossible");
    }
    if (last.starts_with(some.heights)) throw damaged("a group is there twice");
    for (std::size_t entry = 0; entry < some.size(); ++entry) {
      const BookKey before = std::exchange(last, some.key(entry));
      if (last <= before) throw damaged("it is out of order");
      if (some.score(entry).value() > -least_score(shape)) throw damaged("a score is impossible");
    }
  }
}

std::optional<Score> Book::find(const Game& game) const {
  if (game.ply() > header_.deepest) return std::nullopt;
  const BookKey whole = book_key(game);
  const std::string_view key = whole;
  const Shape shape = header_.shape;
  const auto index = find_record(headings_, heading_size(shape), key.substr(0, shape.width()));
  if (!index) return std::nullopt;
  const Group some = group(*index);
  const auto entry =
      find_record(some.entries, some.entry_size(), key.substr(shape.width(), some.colours));
  return entry ? std::optional(some.score(*entry)) : std::nullopt;
}

Bounds Book::bounds(const Game& game) const {
  if (const std::optional<Score> score = find(game)) return {*score, *score};
  if (game.over() || game.ply() >= header_.deepest) return bounds_without_search(game);
  return bounds_from_children(game, [this](const Game& child) { return find(child); });
}

std::size_t Book::groups() const { return headings_.size() / heading_size(header_.shape); }

Book::Group Book::group(std::size_t index) const {
  const Shape shape = header_.shape;
  return {shape, headings_.substr(index * heading_size(shape), shape.width()),
          entries_.substr(start_of(index), end_of(index) - start_of(index))};
}

std::size_t Book::start_of(std::size_t index) const { return index == 0 ? 0 : end_of(index - 1); }

std::size_t Book::end_of(std::size_t index) const {
  std::string_view end = headings_.substr((index + 1) * heading_size(header_.shape) - end_size);
  return take_number(end, end_size);
}

}  // namespace connectk::solver
