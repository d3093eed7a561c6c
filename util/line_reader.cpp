#include "util/line_reader.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

using Clock = std::chrono::steady_clock;

// A line that is too long is passed over, unless it may never end.
constexpr std::size_t longest_skip = 16 << 20;

void append_utf8(std::string& text, unsigned code) {
  constexpr std::array<unsigned, 4> leads{0, 0xc0, 0xe0, 0xf0};
  int more = static_cast<int>(code >= 0x80) + static_cast<int>(code >= 0x800) +
             static_cast<int>(code >= 0x10000);
  text += static_cast<char>(leads[more] | code >> 6 * more);
  while (more-- > 0) text += static_cast<char>(0x80 | (code >> 6 * more & 0x3f));
}

// Returns how many bytes it took: the rest begin a character that is still to come.
std::size_t append_utf16(std::string& text, std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> unsigned {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? first << 8 | second : second << 8 | first;
  };
  std::size_t at = 0;
  for (; at + 2 <= bytes.size(); at += 2) {
    unsigned code = unit(at);
    if ((code & 0xfc00) == 0xd800) {
      if (at + 4 > bytes.size()) break;
      if ((unit(at + 2) & 0xfc00) == 0xdc00) {
        at += 2;
        code = 0x10000 + ((code & 0x3ff) << 10 | (unit(at) & 0x3ff));
      }
    }
    append_utf8(text, code);
  }
  return at;
}

}  // namespace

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

LineReader::LineReader(Text text)
    : name_(std::move(text.name)), undecoded_(std::move(text.bytes)), ended_(true) {
  decode();
}

LineReader::~LineReader() {
  if (descriptor_ > STDIN_FILENO) close(descriptor_);
}

std::optional<LineReader::Line> LineReader::next(
    std::optional<std::chrono::milliseconds> patience) {
  const Clock::time_point deadline = patience ? Clock::now() + *patience : Clock::time_point::max();
  std::size_t end = 0;
  while ((end = find_line_end()) == std::string::npos) {
    buffer_.erase(0, std::exchange(start_, 0));
    if (skipped_ > 0 || buffer_.size() > longest_line) skip_buffer();
    if (stop_.stop_requested()) return std::nullopt;
    if (ended_) {
      if (buffer_.empty() && skipped_ == 0) return std::nullopt;
      buffer_ += '\n';
    } else if (!read_more(patience) && Clock::now() > deadline) {
      return std::nullopt;
    }
  }
  const std::string_view text = std::string_view(buffer_).substr(start_, end - start_);
  start_ = end + 1;
  after_return_ = buffer_[end] == '\r';
  const bool too_long = std::exchange(skipped_, 0) > 0 || text.size() > longest_line;
  return Line{std::string(too_long ? "" : without_byte_order_mark(text)), ++number_, too_long};
}

void LineReader::skip_buffer() {
  skipped_ += buffer_.size();
  buffer_.clear();
  if (skipped_ <= longest_skip) return;
  skipped_ = 0;
  ended_ = true;
  throw Error(fmt::format("{}:{}: the line has no end within {}, so this is not read as text",
                          name_, number_ + 1, format_size(longest_skip)));
}

// A line is handed over at its CR, without waiting to see whether an LF follows.
std::size_t LineReader::find_line_end() {
  if (after_return_ && start_ < buffer_.size()) {
    if (buffer_[start_] == '\n') ++start_;
    after_return_ = false;
  }
  return buffer_.find_first_of("\r\n", start_);
}

// False if nothing has arrived after a short wait.
bool LineReader::read_more(std::optional<std::chrono::milliseconds> patience) {
  constexpr std::chrono::milliseconds longest_wait{50};
  const auto wait_ms =
      static_cast<int>(std::min(patience.value_or(longest_wait), longest_wait).count());
  pollfd input{descriptor_, POLLIN, 0};
  if (poll(&input, 1, wait_ms) <= 0) return false;
  std::array<char, 1 << 14> chunk{};
  const ssize_t size = read(descriptor_, chunk.data(), chunk.size());
  if (size < 0 && (errno == EINTR || errno == EAGAIN)) return false;
  ended_ = size <= 0;
  if (size < 0) {
    throw Error(fmt::format("cannot read {}: {}", name_, std::generic_category().message(errno)),
                Error::Kind::failure);
  }
  undecoded_.append(chunk.data(), size);
  decode();
  return true;
}

void LineReader::detect_encoding() {
  const auto refuse = [&](std::string_view cause) {
    ended_ = true;
    throw Error(fmt::format("{} is {}", name_, cause));
  };
  if (undecoded_.starts_with("\x1f\x8b")) {
    refuse("compressed with gzip; unpack it first, or pipe it in through zcat");
  }
  if (undecoded_.starts_with("PK\x03\x04") || undecoded_.starts_with("\xd0\xcf\x11\xe0")) {
    refuse("a workbook or an archive; save it as CSV or plain text");
  }
  using namespace std::string_view_literals;
  if (undecoded_.starts_with("\xff\xfe\0\0"sv) || undecoded_.starts_with("\0\0\xfe\xff"sv)) {
    refuse("in UTF-32; save it as UTF-8");
  }
  // Without a byte-order mark, UTF-16 shows by the zero half of its first character or line end.
  const std::size_t end = std::min(undecoded_.find('\n'), undecoded_.size() - 1);
  const auto has_zero_at = [&](std::size_t half) {
    return undecoded_[half] == '\0' ||
           (undecoded_[end] == '\n' && end % 2 != half && (end ^ 1) < undecoded_.size() &&
            undecoded_[end ^ 1] == '\0');
  };
  if (undecoded_.starts_with("\xfe\xff") || has_zero_at(0)) {
    encoding_ = Encoding::utf16_big;
  } else if (undecoded_.starts_with("\xff\xfe") || has_zero_at(1)) {
    encoding_ = Encoding::utf16_little;
  } else {
    encoding_ = Encoding::utf8;
  }
}

void LineReader::decode() {
  if (encoding_ == Encoding::unknown && undecoded_.size() >= 2) detect_encoding();
  if (encoding_ == Encoding::utf8 || (encoding_ == Encoding::unknown && ended_)) {
    buffer_ += std::exchange(undecoded_, {});
  } else if (encoding_ != Encoding::unknown) {
    undecoded_.erase(0, append_utf16(buffer_, undecoded_, encoding_ == Encoding::utf16_big));
    // A character that was cut in half must not pass for nothing.
    if (ended_ && !undecoded_.empty()) append_utf8(buffer_, 0xfffd);
  }
}

}  // namespace connectk
