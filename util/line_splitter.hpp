// Cuts a stream into lines as its pieces arrive, in bounded memory. A line ends with LF, CR LF or
// CR, and is handed over without waiting to see whether an LF follows its CR. As long as the lines
// are taken before more is added, they do not depend on where the pieces end.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace connectk {

class LineSplitter {
 public:
  struct Line {
    std::string_view text;  // Without its end. It lasts until the next add().
    bool too_long = false;  // The text is then left out.
  };

  explicit LineSplitter(std::size_t longest) : longest_(longest) {}

  // If more than the longest line's worth still waits to be taken, that is dropped.
  void add(std::string_view piece);

  std::optional<Line> next();

  // Once next() has found no more: the line that has no end yet, and the bytes that it has so far.
  Line rest() const { return cut(bytes_.size()); }
  std::size_t rest_size() const { return dropped_ + bytes_.size() - taken_; }

 private:
  Line cut(std::size_t end) const;

  std::size_t longest_;
  std::string bytes_;
  std::size_t taken_ = 0;
  std::size_t dropped_ = 0;  // Of the next line, whose rest must not pass for a whole one.
  bool after_return_ = false;
};

}  // namespace connectk
