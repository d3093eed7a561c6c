#include "solver/book/journal.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "solver/bytes.hpp"

namespace connectk::solver {
namespace {

constexpr std::size_t score_size = 2;
constexpr std::size_t nodes_size = 8;

std::string header_for(Shape shape) {
  std::string bytes = "connectk book journal 1\n";
  append_shape(bytes, shape);
  return bytes;
}

}  // namespace

BookJournal::BookJournal(const std::filesystem::path& path, Shape shape)
    : file_(path, File::Mode::append) {
  const std::uint64_t whole = load(shape);
  file_.truncate(static_cast<std::int64_t>(whole));
  if (whole == 0) file_.write(header_for(shape));
}

std::optional<BookJournal::Record> BookJournal::find(const BookKey& key) const {
  const auto found = records_.find(key);
  return found == records_.end() ? std::nullopt : std::optional(found->second);
}

void BookJournal::add(const BookKey& key, Record record) {
  std::string bytes = key;
  append_number(bytes, record.score.value(), score_size);
  append_number(bytes, record.nodes, nodes_size);
  seal(bytes);
  file_.write(bytes);
  records_[key] = record;
}

// Returns the file's size without a torn header or a torn last record.
std::uint64_t BookJournal::load(Shape shape) {
  const std::string header = header_for(shape);
  std::string text;
  while (file_.read_more(text) && text.starts_with(header.substr(0, text.size()))) continue;
  const std::string start = text.substr(0, header.size());
  if (!header.starts_with(start)) {
    throw Error(fmt::format("{}: this is not the journal of a book for {}; check the board and k, "
                            "or give the book another name",
                            file_.name(), describe(shape)))
        .with({Remedy::Setting::shape});
  }
  if (start != header) return 0;

  const std::size_t key_size = book_key_size(shape);
  const std::size_t record_size = key_size + score_size + nodes_size + checksum_size;
  for (std::uint64_t whole = header.size();; whole += record_size) {
    const std::string bytes = text.substr(whole, record_size);
    if (bytes.size() < record_size) return whole;
    if (!is_sealed(bytes)) continue;
    std::string_view rest = std::string_view(bytes).substr(key_size);
    const Score score(static_cast<std::int16_t>(take_number(rest, score_size)));
    if (std::max(score, -score) > Score::win_on_move(1, shape)) continue;
    records_[bytes.substr(0, key_size)] = {score, take_number(rest, nodes_size)};
  }
}

}  // namespace connectk::solver
