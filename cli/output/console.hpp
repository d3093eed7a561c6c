// Standard output is for results, and standard error for messages and progress. Colour and progress
// appear only on a terminal.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace connectk::cli {

bool input_is_terminal();
bool output_is_terminal();

// Both throw an Error if the output cannot be written, as on a full disk.
void print(std::string_view text);
void print_line(std::string_view text = "");
void flush_output();

// "connectk: MESSAGE" on standard error.
void report(std::string_view message);

enum class Style : std::uint8_t { bold = 1, faint = 2, red = 31, green = 32, yellow = 33 };

// The text unchanged, unless standard output is a terminal and NO_COLOR is unset.
std::string styled(std::string_view text, Style style);

// Breaks lines at spaces to fit 80 columns, for text that starts at column `indent`.
std::string wrapped(std::string_view text, int indent = 0);

// One line of progress that rewrites itself a few times a second, and leaves nothing behind.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  void show(std::string_view text);

  // "[#####     ] 120/240 games, 3s left".
  void show_bar(std::int64_t done, std::int64_t total, std::string_view things);

  // Where there is no terminal to show it on, it writes the text as a line, once a minute.
  void log(std::string_view text);

  // Call before printing anything else.
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  bool due() const;

  Clock::time_point started_ = Clock::now();
  Clock::time_point drawn_ = started_;
  std::int64_t done_at_start_ = -1;
  bool visible_ = false;
};

}  // namespace connectk::cli
