// Cuts a stream into lines as its pieces arrive, in bounded memory. As long as the lines are taken
// before more is added, they do not depend on where the pieces end.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace connectk {

class LineSplitter {
 public:
  // A line of more bytes than this is passed over.
  explicit LineSplitter(std::size_t longest) : longest_(longest) {}

  // If more than the longest line's worth still waits to be taken, that is dropped.
  void add(std::string_view piece);

  // The next whole line, without its LF. It lasts until the next add().
  std::optional<std::string_view> next();

 private:
  std::size_t longest_;
  std::string bytes_;
  std::size_t taken_ = 0;
  bool beginning_dropped_ = false;  // Of the next line, whose rest must not pass for a whole one.
};

}  // namespace connectk
