// Bytes into lines.
#include <string>
#include <vector>

#include "tests/support/catch.hpp"
#include "util/line_reader.hpp"
#include "util/line_splitter.hpp"
#include "util/random.hpp"
#include "util/text.hpp"

namespace connectk::test {
namespace {

std::vector<std::string> lines_in(const std::string& bytes) {
  LineReader reader(LineReader::Text{"list", bytes});
  std::vector<std::string> lines;
  while (const auto line = reader.next()) lines.push_back(line->text);
  return lines;
}

TEST_CASE("lines are the same wherever the pieces end, and one that is too long is left out") {
  constexpr std::size_t longest = 5;
  Random random(6);
  for (int trial = 0; trial < 500; ++trial) {
    std::string text;
    while (text.size() < 60) text += random.pick(std::string_view("abcdef\r\n"));
    const std::string plain = replaced(replaced(text, "\r\n", "\n"), "\r", "\n");
    std::vector<std::string_view> whole = split(plain, '\n');
    const std::size_t rest = whole.back().size();
    whole.pop_back();
    std::ranges::replace_if(
        whole, [](std::string_view line) { return line.size() > longest; }, "!");

    LineSplitter splitter(longest);
    std::vector<std::string> lines;
    for (std::size_t at = 0, size = 0; at < text.size(); at += size) {
      size = random.below(12);
      splitter.add(std::string_view(text).substr(at, size));
      while (const auto line = splitter.next())
        lines.emplace_back(line->too_long ? "!" : line->text);
    }
    REQUIRE(std::ranges::equal(lines, whole));
    REQUIRE(splitter.rest_size() == rest);
  }
}

TEST_CASE("lines that nobody takes are dropped, but not the one after them") {
  LineSplitter splitter(3);
  splitter.add("a\nb\nc\n");
  splitter.add("d\n");
  CHECK(std::string(splitter.next().value_or(LineSplitter::Line()).text) == "d");
}

TEST_CASE("text is UTF-8, unless it has the mark of UTF-16") {
  using namespace std::string_literals;
  using Lines = std::vector<std::string>;
  CHECK(lines_in("").empty());
  CHECK(lines_in("\xef\xbb\xbf-\r\n\n+") == Lines{"-", "", "+"});
  CHECK(lines_in("\xff\xfe-\0\n\0\x3d\xd8\x34\xdd"s) == Lines{"-", "🔴"});
  CHECK(lines_in("\xfe\xff\0-\0\r\0\n\0"s) == Lines{"-", "\ufffd"});
  CHECK_THROWS_WITH(lines_in("\xff\xfe\x34\xdd-\0"s), says("UTF-16"));
  for (const std::string& other : {"-\0\n\0"s, "\xff\xfe\0\0-\0\0\0"s, "\x1f\x8b\x08\0"s}) {
    CHECK_THROWS_WITH(lines_in(other), says("list is not text in UTF-8"));
  }
}

}  // namespace
}  // namespace connectk::test
