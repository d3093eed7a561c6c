// Reads a file, standard input or a text a line at a time. The text is UTF-8, unless it begins with
// the byte-order mark of UTF-16. Unlike a stream, it hands over each line as soon as it arrives,
// and stops waiting for the next when it is asked to.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>

#include "util/line_splitter.hpp"
#include "util/platform.hpp"

namespace connectk {

class LineReader {
 public:
  static constexpr std::size_t longest_line = 64 << 10;

  struct Line {
    std::string text;  // Without a byte-order mark, and without its LF, CR LF or CR.
    std::int64_t number = 0;
    bool too_long = false;  // The text is then left out.
  };

  struct Text {
    std::string name;
    std::string bytes;
  };

  // Without a path, or with "-", it reads standard input. Throws an Error if it cannot be opened.
  explicit LineReader(const std::optional<std::string>& path, std::stop_token stop = {},
                      std::size_t longest = longest_line);
  explicit LineReader(Text text, std::size_t longest = longest_line);

  // Nothing at the end, or if no whole line arrives within `patience`. Throws an Error if the input
  // cannot be read or is not text, which ends it.
  std::optional<Line> next(std::optional<std::chrono::milliseconds> patience = std::nullopt);

  // After next() gave nothing: whether that was the end, rather than a lack of patience.
  bool ended() const { return ended_; }

  // "games.txt", fit for a message.
  const std::string& name() const { return name_; }

 private:
  enum class Encoding : std::uint8_t { unknown, utf8, utf16_little, utf16_big };

  void read_more();
  std::string decode();

  std::optional<File> file_;
  std::string name_;
  std::stop_token stop_;
  Encoding encoding_ = Encoding::unknown;
  std::string undecoded_;
  LineSplitter lines_;
  std::int64_t number_ = 0;
  bool ended_ = false;
};

}  // namespace connectk
