#include "util/line_splitter.hpp"

#include <utility>

namespace connectk {

void LineSplitter::add(std::string_view piece) {
  bytes_.erase(0, std::exchange(taken_, 0));
  if (bytes_.size() > longest_) {
    beginning_dropped_ = !bytes_.ends_with('\n');
    bytes_.clear();
  }
  bytes_ += piece;
}

std::optional<std::string_view> LineSplitter::next() {
  for (std::size_t end = 0; (end = bytes_.find('\n', taken_)) != std::string::npos;) {
    const std::size_t start = std::exchange(taken_, end + 1);
    if (!std::exchange(beginning_dropped_, false) && end - start <= longest_) {
      return std::string_view(bytes_).substr(start, end - start);
    }
  }
  return std::nullopt;
}

}  // namespace connectk
