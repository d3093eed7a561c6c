#include "solver/book.hpp"

#include <algorithm>
#include <fstream>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "core/file.hpp"
#include "core/text.hpp"
#include "solver/book_bytes.hpp"
#include "solver/data.hpp"
#include "solver/narrowing.hpp"

namespace connectk::solver {
namespace {

constexpr std::string_view magic = "connectk book\n";
constexpr int version = 1;
constexpr std::size_t header_size = 35;

// Scores are stored above this, so that none is negative.
int least_score(Shape shape) { return -(shape.cells() + 1) / 2; }
std::size_t score_size(Shape shape) { return -2 * least_score(shape) < 256 ? 1 : 2; }
std::size_t entry_size(Shape shape) { return book_key_size(shape) + score_size(shape); }

// Each column takes height + 1 bits: its discs, 1 for the first player's, and then a closing 1.
BookKey oriented_key(const Game& game, bool mirrored) {
  const Shape shape = game.shape();
  BookKey key(book_key_size(shape), '\0');
  const auto set = [&](int bit) { key[bit / 8] = static_cast<char>(key[bit / 8] | 1 << bit % 8); };
  for (int index = 0; index < shape.width(); ++index) {
    const Column column = mirrored ? shape.mirror(Column(index)) : Column(index);
    const int bottom = index * (shape.height() + 1);
    for (int row = 0; row < game.height_of(column); ++row) {
      if (game.at({column.index(), row}) == Player::first) set(bottom + row);
    }
    set(bottom + game.height_of(column));
  }
  return key;
}

int discs_in(const BookKey& key, Shape shape) {
  int discs = 0;
  for (int column = 0; column < shape.width(); ++column) {
    const int bottom = column * (shape.height() + 1);
    int top = bottom + shape.height();
    while (top > bottom && (key[top / 8] >> top % 8 & 1) == 0) --top;
    discs += top - bottom;
  }
  return discs;
}

std::string encoded(Shape shape, int plies, bool complete, const BookScores& scores) {
  int deepest = 0;
  for (const auto& [key, score] : scores) deepest = std::max(deepest, discs_in(key, shape));

  std::string bytes(magic);
  append_number(bytes, version, 2);
  append_shape(bytes, shape);
  append_number(bytes, plies, 2);
  append_number(bytes, complete ? 1 : 0, 1);
  append_number(bytes, deepest, 2);
  append_number(bytes, scores.size(), 8);
  for (const auto& [key, score] : scores) {
    bytes += key;
    append_number(bytes, score.value() - least_score(shape), score_size(shape));
  }
  seal(bytes);
  return bytes;
}

Error damaged(std::string_view cause) {
  return Error(fmt::format("the book is damaged: {}; copy or build it again", cause));
}

// From the first bytes of a file and its size, so that a foreign file need not be read.
BookHeader decoded_header(std::string_view bytes, std::uint64_t file_size) {
  if (!bytes.starts_with(magic)) throw Error("this is not a book; `connectk book build` makes one");
  if (bytes.size() < header_size || file_size < header_size + checksum_size) {
    throw damaged("it ends within its header");
  }
  bytes.remove_prefix(magic.size());
  if (const std::uint64_t found = take_number(bytes, 2); found != version) {
    throw Error(
        fmt::format("the book has version {}, but this program reads version {}; build it "
                    "again",
                    found, version));
  }
  const auto take = [&](std::size_t size) { return static_cast<int>(take_number(bytes, size)); };
  const int width = take(1);
  const int height = take(1);
  const int k = take(4);
  if (!Shape::playable(width, height, k)) throw damaged("its board is impossible");
  const BookHeader header{Shape(width, height, k), take(2), take(1) != 0, take(2)};

  const std::uint64_t entries = take_number(bytes, 8);
  const std::uint64_t room = file_size - header_size - checksum_size;
  if (room / entry_size(header.shape) < entries) throw damaged("it is cut short");
  if (room != entries * entry_size(header.shape)) throw damaged("it has bytes after its end");
  return header;
}

std::string book_bytes_in(const std::filesystem::path& path) {
  const auto unreadable = [](std::error_code cause) {
    return Error("cannot read the book: " + cause.message());
  };
  std::error_code error;
  const std::uint64_t size = std::filesystem::file_size(path, error);
  if (error) throw unreadable(error);

  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  const auto read_up_to = [&](std::size_t end) {
    const std::size_t start = bytes.size();
    bytes.resize(end);
    if (!file.read(bytes.data() + start, static_cast<std::streamsize>(end - start))) {
      throw unreadable({errno, std::generic_category()});
    }
  };
  read_up_to(std::min<std::uint64_t>(size, header_size));
  decoded_header(bytes, size);
  read_up_to(size);
  return bytes;
}

}  // namespace

BookKey book_key(const Game& game) {
  return std::min(oriented_key(game, false), oriented_key(game, true));
}

std::size_t book_key_size(Shape shape) { return (shape.width() * (shape.height() + 1) + 7) / 8; }

Book::Book(Shape shape, int plies, bool complete, const BookScores& scores)
    : Book(std::make_shared<const std::string>(encoded(shape, plies, complete, scores))) {}

Book::Book(std::string_view bytes) : bytes_(bytes), header_(decoded_header(bytes, bytes.size())) {}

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
  return (bytes_.size() - header_size - checksum_size) / entry_size(header_.shape);
}

BookScores Book::scores() const {
  BookScores scores;
  for (std::size_t entry = 0; entry < size(); ++entry) {
    scores.emplace_hint(scores.end(), key_at(entry), score_at(entry));
  }
  return scores;
}

void Book::verify() const {
  if (!is_sealed(bytes_)) throw damaged("its checksum does not match");
}

std::optional<Score> Book::find(const Game& game) const {
  if (game.ply() > header_.deepest) return std::nullopt;
  const BookKey key = book_key(game);
  for (std::size_t first = 0, end = size(); first < end;) {
    const std::size_t middle = first + (end - first) / 2;
    const int order = key_at(middle).compare(key);
    if (order == 0) return score_at(middle);
    if (order < 0) {
      first = middle + 1;
    } else {
      end = middle;
    }
  }
  return std::nullopt;
}

Bounds Book::bounds(const Game& game) const {
  if (const std::optional<Score> score = find(game)) return {*score, *score};
  if (game.over() || game.ply() >= header_.deepest) return bounds_without_search(game);
  return bounds_from_children(game, [this](const Game& child) { return find(child); });
}

std::size_t Book::offset_of(std::size_t entry) const {
  return header_size + entry * entry_size(header_.shape);
}

std::string_view Book::key_at(std::size_t entry) const {
  return bytes_.substr(offset_of(entry), book_key_size(header_.shape));
}

Score Book::score_at(std::size_t entry) const {
  const Shape shape = header_.shape;
  std::string_view bytes = bytes_.substr(offset_of(entry) + book_key_size(shape));
  return Score(static_cast<int>(take_number(bytes, score_size(shape))) + least_score(shape));
}

Bounds bounds_without_search(const Game& game) { return Narrowing(game, false).bounds(); }

Bounds bounds_from_children(Game game,
                            const std::function<std::optional<Score>(const Game&)>& find) {
  const Score least = bounds_without_search(game).lower;
  Bounds best{least, least};
  for (const Column column : game.legal_moves()) {
    game.play(column);
    const std::optional<Score> score = find(game);
    const Bounds move = -(score ? Bounds{*score, *score} : bounds_without_search(game));
    best = {std::max(best.lower, move.lower), std::max(best.upper, move.upper)};
    game.undo();
  }
  return best;
}

}  // namespace connectk::solver
