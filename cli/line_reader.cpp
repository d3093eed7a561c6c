#include "cli/line_reader.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "core/text.hpp"

namespace connectk::cli {

LineReader::LineReader(const std::optional<std::string>& path, std::stop_token stop)
    : name_("standard input"), descriptor_(STDIN_FILENO), stop_(std::move(stop)) {
  if (!path || *path == "-") return;
  name_ = printable(*path);
  if (std::error_code ignored; std::filesystem::is_directory(*path, ignored)) {
    throw Error(fmt::format("{} is a folder, not a file", name_));
  }
  descriptor_ = open(path->c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor_ < 0) {
    throw Error(fmt::format("cannot open {}: {}", name_, std::generic_category().message(errno)));
  }
}

LineReader::~LineReader() {
  if (descriptor_ != STDIN_FILENO) close(descriptor_);
}

std::optional<std::string> LineReader::next() {
  bool too_long = false;
  std::size_t end = 0;
  while ((end = find_line_end()) == std::string::npos) {
    too_long |= buffer_.size() - start_ > longest_line;
    buffer_.erase(0, too_long ? buffer_.size() : start_);
    start_ = 0;
    if (read_more()) continue;
    if (stop_.stop_requested() || (buffer_.empty() && !too_long)) return std::nullopt;
    buffer_ += '\n';
  }
  std::string_view line = std::string_view(buffer_).substr(start_, end - start_);
  start_ = end + 1;
  after_return_ = buffer_[end] == '\r';
  if (++number_ == 1) line = without_byte_order_mark(line);
  if (too_long || line.size() > longest_line) {
    throw Error(fmt::format("the line is longer than {} bytes", with_commas(longest_line)));
  }
  if (number_ == 1 && (line.starts_with("\xff\xfe") || line.starts_with("\xfe\xff"))) {
    // Every later line would be refused for the same reason.
    ended_ = true;
    start_ = buffer_.size();
    throw Error("this is UTF-16; save it as UTF-8");
  }
  return std::string(line);
}

std::string LineReader::place() const { return fmt::format("{}:{}", name_, number_); }

// A line is handed over at its CR, without waiting to see whether an LF follows.
std::size_t LineReader::find_line_end() {
  if (after_return_ && start_ < buffer_.size()) {
    if (buffer_[start_] == '\n') ++start_;
    after_return_ = false;
  }
  return buffer_.find_first_of("\r\n", start_);
}

bool LineReader::read_more() {
  constexpr int patience_ms = 50;
  std::array<char, 1 << 14> chunk{};
  while (!ended_ && !stop_.stop_requested()) {
    pollfd input{descriptor_, POLLIN, 0};
    if (poll(&input, 1, patience_ms) <= 0) continue;
    const ssize_t size = read(descriptor_, chunk.data(), chunk.size());
    if (size > 0) {
      buffer_.append(chunk.data(), size);
      return true;
    }
    ended_ = size == 0;
    if (size < 0 && errno != EINTR && errno != EAGAIN) {
      throw Error(fmt::format("cannot read {}: {}", name_, std::generic_category().message(errno)),
                  Error::Kind::failure);
    }
  }
  return false;
}

}  // namespace connectk::cli
