#include "util/line_splitter.hpp"

#include <utility>

namespace connectk {

void LineSplitter::add(std::string_view piece) {
  bytes_.erase(0, std::exchange(taken_, 0));
  if (bytes_.size() > longest_) {
    after_return_ = bytes_.ends_with('\r');
    dropped_ = after_return_ || bytes_.ends_with('\n') ? 0 : dropped_ + bytes_.size();
    bytes_.clear();
  }
  bytes_ += piece;
}

std::optional<LineSplitter::Line> LineSplitter::next() {
  if (taken_ < bytes_.size() && std::exchange(after_return_, false) && bytes_[taken_] == '\n') {
    ++taken_;
  }
  std::size_t end = taken_;
  while (end < bytes_.size() && bytes_[end] != '\n' && bytes_[end] != '\r') ++end;
  if (end == bytes_.size()) return std::nullopt;
  const Line line = cut(end);
  after_return_ = bytes_[end] == '\r';
  taken_ = end + 1;
  dropped_ = 0;
  return line;
}

LineSplitter::Line LineSplitter::cut(std::size_t end) const {
  if (dropped_ > 0 || end - taken_ > longest_) return {.too_long = true};
  return {std::string_view(bytes_).substr(taken_, end - taken_)};
}

}  // namespace connectk
