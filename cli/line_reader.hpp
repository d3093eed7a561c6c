// Reads a file or standard input a line at a time. Unlike a stream, it hands over each line as soon
// as it arrives, and stops waiting for the next when it is asked to.
#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>

namespace connectk::cli {

class LineReader {
 public:
  static constexpr std::size_t longest_line = 64 << 10;

  // Without a path, or with "-", it reads standard input. Throws an Error if it cannot be opened.
  LineReader(const std::optional<std::string>& path, std::stop_token stop);
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;
  ~LineReader();

  // Without its LF, CR LF or CR; nothing at the end. It throws an Error of the kind bad_input for a
  // line that is too long, and can then go on with the next; and for UTF-16, which ends the input.
  std::optional<std::string> next();

  // "games.txt:7", for the line last read.
  std::string place() const;

 private:
  std::size_t find_line_end();
  bool read_more();

  std::string name_;
  int descriptor_;
  std::stop_token stop_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::int64_t number_ = 0;
  bool after_return_ = false;
  bool ended_ = false;
};

}  // namespace connectk::cli
