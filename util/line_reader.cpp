#include "util/line_reader.hpp"

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk {

LineReader::LineReader(const std::optional<std::string>& path, std::stop_token stop,
                       std::size_t longest)
    : stop_(std::move(stop)), lines_(longest) {
  const bool named = path && *path != "-";
  if (std::error_code ignored; named && std::filesystem::is_directory(*path, ignored)) {
    throw Error(fmt::format("{} is a folder, not a file", printable(*path)));
  }
  name_ = (named ? file_.emplace(*path, File::Mode::read) : file_.emplace()).name();
}

LineReader::LineReader(Text text, std::size_t longest)
    : name_(std::move(text.name)), undecoded_(std::move(text.bytes)), lines_(longest) {}

std::optional<LineReader::Line> LineReader::next(
    std::optional<std::chrono::milliseconds> patience) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds longest_wait{50};
  const Clock::time_point deadline = patience ? Clock::now() + *patience : Clock::time_point::max();
  while (true) {
    if (const auto line = lines_.next()) {
      // One message, rather than one for each run of bytes that happens to end like a line.
      if (number_ == 0 && line->text.find('\0') != std::string_view::npos) {
        ended_ = true;
        lines_ = LineSplitter(0);
        throw Error(name_ + " is not text in UTF-8; save it as that, or unpack it, as with zcat");
      }
      return Line{std::string(without_byte_order_mark(line->text)), ++number_, line->too_long};
    }
    if (ended_ || stop_.stop_requested()) return std::nullopt;
    if (!file_ || file_->await_input(std::min(patience.value_or(longest_wait), longest_wait))) {
      read_more();
    } else if (Clock::now() > deadline) {
      return std::nullopt;
    }
  }
}

void LineReader::read_more() {
  // A line that is too long is passed over, unless it may never end.
  constexpr std::size_t longest_skip = 16 << 20;
  ended_ = true;  // Should anything throw.
  if (lines_.rest_size() > longest_skip) {
    throw Error(fmt::format("{}:{}: the line has no end within {}, so this is not read as text",
                            name_, number_ + 1, format_size(longest_skip)));
  }
  const bool more = file_ && file_->read_more(undecoded_);
  std::string text = decode();
  if (!more) {
    // A character that was cut in half must not pass for nothing.
    text += undecoded_.empty() ? "" : "\ufffd";
    if (!text.empty() ? !has_any_of(text.substr(text.size() - 1), "\r\n")
                      : lines_.rest_size() > 0) {
      text += '\n';
    }
  }
  lines_.add(text);
  ended_ = !more;
}

std::string LineReader::decode() {
  if (encoding_ == Encoding::unknown) {
    // These two begin no UTF-8, so nothing is kept waiting that could be answered.
    if (undecoded_.empty() || undecoded_ == "\xff" || undecoded_ == "\xfe") return "";
    encoding_ = Encoding::utf8;
    if (undecoded_.starts_with("\xff\xfe")) encoding_ = Encoding::utf16_little;
    if (undecoded_.starts_with("\xfe\xff")) encoding_ = Encoding::utf16_big;
  }
  if (encoding_ == Encoding::utf8) return std::exchange(undecoded_, {});
  try {
    return take_utf16(undecoded_, encoding_ == Encoding::utf16_big);
  } catch (const Error& error) {
    throw error.at(name_);
  }
}

}  // namespace connectk
