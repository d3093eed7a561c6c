// Takes the place of agents/external/process.cpp when the fuzzer is linked, so that no input can
// start a program. This Process writes its script in odd pieces, one a wait, and then exits. They
// go through the real LineSplitter, whose lines are held against those of the whole script.
#include <algorithm>
#include <list>
#include <string>
#include <utility>

#include "agents/external/process.hpp"
#include "tests/fuzz/harness.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

// Short enough for the fuzzer to pass it often. As with a pipe, no piece is longer.
constexpr std::size_t longest_line = 100;

std::optional<std::string> next_script;

// Of the one process that runs at a time.
std::string unwritten;
std::list<std::string> lines_due;

}  // namespace

void fuzz::script_next_process(std::string_view output) { next_script = output; }

namespace external {

// NOLINTBEGIN(readability-convert-member-functions-to-static)
Process::Process(const Launch& /*launch*/, const FileListener& /*on_open*/)
    : output_(dup(STDERR_FILENO)), lines_(longest_line) {
  fuzz::expect(next_script.has_value(), "a program would have been started");
  unwritten = std::exchange(next_script, std::nullopt).value_or("");
  const std::string plain = replaced(replaced(unwritten, "\r\n", "\n"), "\r", "\n");
  std::vector<std::string_view> lines = split(plain, '\n');
  lines.pop_back();  // It has no end.
  std::erase_if(lines, [](std::string_view line) { return line.size() > longest_line; });
  lines_due.assign(lines.begin(), lines.end());
}

void Process::send(std::string_view text) {
  fuzz::expect(text.ends_with('\n'), text);
  if (text == "quit\n") end();
}

// A piece's first byte chooses its size, so the fuzzer chooses where the pieces end.
void Process::wait(std::chrono::nanoseconds /*patience*/) {
  if (unwritten.empty()) {
    end();
    return;
  }
  std::size_t size = 1 + static_cast<unsigned char>(unwritten.front()) % longest_line;
  // An answer that comes before its question is passed over, so a script can wait for each.
  const bool in_step = unwritten.front() >= 'a';
  if (in_step) size = std::min(unwritten.find('\n'), longest_line - 1) + 1;
  lines_.add(std::string_view(unwritten).substr(0, size));
  unwritten.erase(0, size);
}

std::optional<std::string_view> Process::next_line() {
  while (const auto line = lines_.next()) {
    if (line->too_long) continue;
    fuzz::expect(!lines_due.empty() && lines_due.front() == line->text, line->text);
    lines_due.pop_front();
    return line->text;
  }
  fuzz::expect(!unwritten.empty() || lines_due.empty(), "a line was lost");
  return std::nullopt;
}

void Process::end() { output_ = Descriptor(); }
int Process::fatal_signal() const { return 0; }
std::string Process::fate() const { return "exited with status 0"; }
std::string Process::log() const { return ""; }
std::string_view Tail::text() const { return bytes_; }
// NOLINTEND(readability-convert-member-functions-to-static)

}  // namespace external
}  // namespace connectk
