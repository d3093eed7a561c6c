// Takes the place of agents/outside/process.cpp when the fuzzer is linked, so that no input can
// start a program. This Process says the lines of its script as they are asked for, and then exits.
#include <string>
#include <utility>

#include "agents/outside/process.hpp"
#include "tests/fuzz/harness.hpp"

namespace connectk {
namespace {

std::optional<std::string> next_script;

}  // namespace

void fuzz::script_next_process(std::string_view output) { next_script = output; }

namespace outside {

// NOLINTBEGIN(readability-convert-member-functions-to-static)
Descriptor::~Descriptor() { number_ = -1; }

Process::Process(const Launch& /*launch*/) : output_(0) {
  fuzz::expect(next_script.has_value(), "a program would have been started");
  lines_ = std::exchange(next_script, std::nullopt).value_or("");
}

void Process::send(std::string_view text) {
  fuzz::expect(text.ends_with('\n'), text);
  if (text == "quit\n") end();
}

void Process::wait(std::chrono::nanoseconds /*patience*/) {
  if (lines_.find('\n', lines_taken_) == std::string::npos) end();
}

std::optional<std::string_view> Process::next_line() {
  const std::size_t end = lines_.find('\n', lines_taken_);
  if (end == std::string::npos) return std::nullopt;
  const std::size_t start = std::exchange(lines_taken_, end + 1);
  return std::string_view(lines_).substr(start, end - start);
}

void Process::end() { output_ = Descriptor(); }
std::string Process::fate() const { return "exited with status 0"; }
std::string Process::log() const { return ""; }
// NOLINTEND(readability-convert-member-functions-to-static)

}  // namespace outside
}  // namespace connectk
