// Reads a file, standard input or a text a line at a time, as UTF-8 even if it came as UTF-16.
// Unlike a stream, it hands over each line as soon as it arrives, and stops waiting for the next
// when it is asked to.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>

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
  explicit LineReader(const std::optional<std::string>& path, std::stop_token stop = {});
  explicit LineReader(Text text);
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;
  ~LineReader();

  // Nothing at the end, or if no whole line arrives within `patience`. Throws an Error if the input
  // cannot be read or is not text, which ends it.
  std::optional<Line> next(std::optional<std::chrono::milliseconds> patience = std::nullopt);

  // After next() gave nothing: whether that was the end, rather than a lack of patience.
  bool ended() const { return ended_; }

  // "games.txt", fit for a message.
  const std::string& name() const { return name_; }

 private:
  enum class Encoding : std::uint8_t { unknown, utf8, utf16_little, utf16_big };

  void skip_buffer();
  std::size_t find_line_end();
  bool read_more(std::optional<std::chrono::milliseconds> patience);
  void detect_encoding();
  void decode();

  std::string name_;
  int descriptor_ = -1;
  std::stop_token stop_;
  Encoding encoding_ = Encoding::unknown;
  std::string undecoded_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t skipped_ = 0;  // Of a line that is too long.
  std::int64_t number_ = 0;
  bool after_return_ = false;
  bool ended_ = false;
};

}  // namespace connectk
