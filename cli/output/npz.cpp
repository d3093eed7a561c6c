#include "cli/output/npz.hpp"

#include <bit>
#include <cstdio>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <minizip/zip.h>

#include <connectk/error.hpp>

#include "cli/output/console.hpp"
#include "core/notation/entry.hpp"
#include "util/file.hpp"

namespace connectk::cli {
namespace {

static_assert(std::endian::native == std::endian::little);

void check_zip(bool done) {
  if (!done) throw Error("cannot write the archive's temporary file", Error::Kind::failure);
}

class NpzWriter {
 public:
  explicit NpzWriter(const std::string& path)
      : zip_(zipOpen64(path.c_str(), APPEND_STATUS_CREATE)) {
    check_zip(zip_ != nullptr);
  }

  // `type` is numpy's, such as "<i2". The header is padded to a multiple of 64 bytes.
  template <class Item>
  void add(std::string_view name, std::string_view type, std::vector<std::size_t> shape,
           const std::vector<Item>& items) {
    const std::string header =
        fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}{}), }}", type,
                    fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
    const std::string start = fmt::format("\x93NUMPY\x01{0}\x76{0}{1:<117}\n", '\0', header);
    const zip_fileinfo undated{.tmz_date = {.tm_mday = 1, .tm_year = 1980}};
    check_zip(zipOpenNewFileInZip64(zip_, fmt::format("{}.npy", name).c_str(), &undated, nullptr, 0,
                                    nullptr, 0, nullptr, Z_DEFLATED, Z_BEST_SPEED, 1) == ZIP_OK);
    write(std::as_bytes(std::span(start)));
    write(std::as_bytes(std::span(items)));
    check_zip(zipCloseFileInZip(zip_) == ZIP_OK);
  }

  // numpy's text has four bytes for each character, and ours is ASCII.
  void add_texts(std::string_view name, std::vector<std::size_t> shape,
                 std::span<const std::string> texts) {
    std::size_t longest = 1;
    for (const std::string& text : texts) longest = std::max(longest, text.size());
    std::vector<char32_t> letters(texts.size() * longest);
    for (std::size_t n = 0; n < texts.size(); ++n)
      std::ranges::copy(texts[n], &letters[n * longest]);
    add(name, fmt::format("<U{}", longest), std::move(shape), letters);
  }

  void close() { check_zip(zipClose(zip_, nullptr) == ZIP_OK); }

 private:
  void write(std::span<const std::byte> bytes) {
    for (unsigned size = 0; !bytes.empty(); bytes = bytes.subspan(size)) {
      size = static_cast<unsigned>(std::min<std::size_t>(bytes.size(), 1 << 30));
      check_zip(zipWriteInFileInZip(zip_, bytes.data(), size) == ZIP_OK);
    }
  }

  zipFile zip_;
};

}  // namespace

void print_npz(const analysis::DatasetArrays& data) {
  // The library goes back to fill in sizes, which a pipe does not allow.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> temporary(std::tmpfile(), std::fclose);
  check_zip(temporary != nullptr);
  const std::string path = fmt::format("/proc/self/fd/{}", fileno(temporary.get()));

  const Shape shape = data.board.shape();
  const std::size_t rows = data.positions.size();
  std::vector<std::size_t> dimensions = data.board.dimensions();
  dimensions.insert(dimensions.begin(), rows);
  NpzWriter npz(path);
  npz.add("boards", "|i1", dimensions, data.boards);
  npz.add("scores", "<i2", {rows}, data.scores);
  npz.add("columns", "<i2", {rows, static_cast<std::size_t>(shape.width())}, data.columns);
  npz.add_texts("positions", {rows}, data.positions);
  npz.add_texts("layout", {}, std::array{std::string(data.board.layout().name)});
  for (const auto& [name, number] : {std::pair("width", shape.width()),
                                     {"height", shape.height()},
                                     {"k", shape.k()},
                                     {"version", data_set_version}}) {
    npz.add(name, "<i8", {}, std::vector<std::int64_t>{number});
  }
  npz.close();

  File file(path, File::Mode::read);
  for (std::string piece; file.read_more(piece); piece.clear()) print(piece);
}

}  // namespace connectk::cli
