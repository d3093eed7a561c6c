#include "cli/output/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "util/platform.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

constexpr int default_width = 80;

bool takes_escapes(int descriptor) {
  return isatty(descriptor) != 0 && environment("TERM") != "dumb";
}

int progress_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col
                                                                         : default_width;
}

void print_to_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

// Why the output was lost. A stream drops what it could not write, so later flushes succeed.
std::atomic<int>& output_error() {
  static std::atomic<int> error = 0;
  return error;
}

void try_to_flush() {
  if (std::fflush(stdout) != 0) output_error() = errno;
}

void check_output() {
  const int error = output_error();
  if (error == 0) return;
  const std::string cause =
      error == EPIPE ? "its reader has closed the pipe" : std::generic_category().message(error);
  throw Error("cannot write to standard output: " + cause, Error::Kind::failure);
}

}  // namespace

bool input_is_terminal() { return isatty(STDIN_FILENO) != 0; }
bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }

void print(std::string_view text) {
  if (text.empty()) return;
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) output_error() = errno;
  check_output();
}

void print_line(std::string_view text) {
  print(text);
  print("\n");
}

void flush_output() {
  try_to_flush();
  check_output();
}

void report(std::string_view message) {
  try_to_flush();
  // It allocates nothing, since the message may be that memory has run out.
  std::fprintf(stderr, "connectk: %.*s\n", static_cast<int>(message.size()), message.data());
}

std::string styled(std::string_view text, Style style) {
  static const bool colour = takes_escapes(STDOUT_FILENO) && environment("NO_COLOR").empty();
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(style), text)
                : std::string(text);
}

std::string wrapped(std::string_view text, int indent) {
  const std::string new_line = '\n' + std::string(indent, ' ');
  std::string result;
  std::string_view paragraph_break;
  for (const std::string_view paragraph : split(text, '\n')) {
    result += std::exchange(paragraph_break, new_line);
    std::size_t used = 0;
    for (const std::string_view word : split(paragraph, ' ')) {
      if (used > 0 && indent + used + word.size() >= default_width) {
        result += new_line;
        used = 0;
      } else if (used > 0) {
        result += ' ';
      }
      result += word;
      used += word.size() + 1;
    }
  }
  return result;
}

bool ProgressLine::due() const {
  static const bool terminal = takes_escapes(STDERR_FILENO);
  return terminal && Clock::now() - drawn_ >= std::chrono::milliseconds(100);
}

void ProgressLine::show(std::string_view text) {
  if (!due()) return;
  drawn_ = Clock::now();
  visible_ = true;
  print_to_error(fmt::format("\r{}\x1b[K", text.substr(0, progress_width() - 1)));
}

void ProgressLine::show_bar(std::int64_t done, std::int64_t total, std::string_view things) {
  // Work that an earlier run did says nothing of this run's pace.
  if (done_at_start_ < 0) done_at_start_ = done;
  if (total <= 0 || !due()) return;
  constexpr int bar_width = 30;
  const auto filled =
      static_cast<int>(bar_width * static_cast<double>(done) / static_cast<double>(total));
  std::string text = fmt::format("[{:<{}}] {}/{} {}", std::string(filled, '#'), bar_width,
                                 with_commas(done), with_commas(total), things);
  if (done > done_at_start_) {
    const std::chrono::duration<double> spent = Clock::now() - started_;
    const double left = spent.count() * static_cast<double>(total - done) /
                        static_cast<double>(done - done_at_start_);
    text += fmt::format(", {} left",
                        format_duration(std::chrono::duration<double>(std::floor(left) + 1)));
  }
  show(text);
}

void ProgressLine::log(std::string_view text) {
  if (Clock::now() - drawn_ < std::chrono::minutes(1)) return;
  drawn_ = Clock::now();
  report(text);
}

void ProgressLine::clear() {
  if (std::exchange(visible_, false)) print_to_error("\r\x1b[K");
}

}  // namespace connectk::cli
