// What users type and what they are shown: text, quantities, JSON and seeded chance.
#include <algorithm>
#include <array>
#include <limits>
#include <map>

#include <connectk/error.hpp>

#include "tests/support/catch.hpp"
#include "util/json_writer.hpp"
#include "util/quantities.hpp"
#include "util/random.hpp"
#include "util/text.hpp"

namespace connectk::test {

using namespace std::chrono_literals;

TEST_CASE("text is trimmed and split") {
  CHECK(std::string(trimmed(" \ta b\r\n")) == "a b");
  CHECK(trimmed(" \n").empty());
  CHECK(std::ranges::equal(split("a,,b,", ','), std::array{"a", "", "b", ""}));
  CHECK(lower_case("AbÉ") == "abÉ");
  CHECK(std::string(without_byte_order_mark("\xef\xbb\xbf-")) == "-");
}

TEST_CASE("only well-formed, harmless characters reach a terminal") {
  CHECK(printable("Zoë 棋 🔴") == "Zoë 棋 🔴");
  CHECK(printable("\x1b[2J\n\x7f") == R"(\x1b[2J\x0a\x7f)");
  CHECK(printable("\xc2\x9b") == R"(\xc2\x9b)");                  // A control beyond ASCII.
  CHECK(printable("\xe0\x80\xaf") == R"(\xe0\x80\xaf)");          // Overlong.
  CHECK(printable("\xed\xa0\x80") == R"(\xed\xa0\x80)");          // A surrogate.
  CHECK(printable("\xf4\x90\x80\x80") == R"(\xf4\x90\x80\x80)");  // Past U+10FFFF.
  CHECK(printable("\xe6\xa3") == R"(\xe6\xa3)");                  // Cut short.
}

TEST_CASE("what does not show is spelled out, unless a script or an emoji needs it") {
  const std::string right_to_left{'\xe2', '\x80', '\xae'};
  CHECK(printable("a\u200bb" + right_to_left + "\u3164") == R"(a\u200bb\u202e\u3164)");
  CHECK(revealed("é\u200b a\u200d \U000e0001") == R"(é\u200b a\u200d \U000e0001)");
  for (const std::string text : {"👩\u200d💻", "❤\ufe0f", "می\u200cرود"})
    CHECK(revealed(text) == text);
  CHECK(without_invisible("a\ufeff\u2028b") == "ab");
  CHECK(appearance("e\u0301\u200d\u00a0") == "é");
  CHECK(folded("ÉＡ４") == "éa4");
  CHECK(text_width("e\u0301棋") == 3);
}

TEST_CASE("a long quotation is cut between characters") {
  const std::string head(59, 'a');
  CHECK(quoted(head + "é") == "'" + head + "é'");
  CHECK(quoted(head + "éa") == "'" + head + "é...'");
  CHECK(quoted("") == "''");
}

TEST_CASE("numbers are written for people") {
  CHECK(with_commas(999) == "999");
  CHECK(with_commas(-100) == "-100");
  CHECK(with_commas(1000) == "1,000");
  CHECK(with_commas(std::numeric_limits<std::int64_t>::min()) == "-9,223,372,036,854,775,808");
  CHECK(counted(1, "game") == "1 game");
  CHECK(counted(2000, "game") == "2,000 games");
}

TEST_CASE("a mistyped word gets the nearest valid one") {
  const std::array<std::string_view, 4> words{"games", "name", "seed", "move_time"};
  CHECK(std::string(nearest_word("SEDE", words).value_or("")) == "seed");
  CHECK(std::string(nearest_word("time", words).value_or("")) == "move_time");
  CHECK(unknown_word("key", "gmes", words) ==
        "unknown key 'gmes'; did you mean 'games'? The choices are: games, name, seed, move_time");
  CHECK(unknown_word("key", "colour", words) ==
        "unknown key 'colour'; the choices are: games, name, seed, move_time");
  CHECK_THAT(unknown_word("key", "a", {}), says("there are none"));
}

TEST_CASE("a number is decimal, whole and in range, or it is refused") {
  CHECK(parse_integer("010", 0, 10) == 10);
  CHECK(parse_integer("+3", 3, 3) == 3);
  for (const char* text :
       {"", "-1", "11", "1.0", "1e1", "0x1", "+-0", "3 ", "99999999999999999999"}) {
    CHECK_THROWS_WITH(parse_integer(text, 0, 10), says("a whole number from 0 to 10"));
  }
  CHECK(parse_real("0.25", 0, 1) == 0.25);
  for (const char* text : {"", "nan", "inf", "1.5", "0,5", "1e999"}) {
    CHECK_THROWS_WITH(parse_real(text, 0, 1), says("a number from 0 to 1"));
  }
  CHECK(parse_seed("18446744073709551615") == std::numeric_limits<std::uint64_t>::max());
  CHECK_THROWS_AS(parse_seed("18446744073709551616"), Error);
  CHECK_THROWS_AS(parse_seed("-1"), Error);
}

TEST_CASE("durations and sizes need their units") {
  CHECK(parse_duration("250ms") == 250ms);
  CHECK(parse_duration("1.5m") == 90s);
  CHECK(parse_duration("2 S") == 2s);
  CHECK(parse_duration("1us") == 1us);
  for (const char* text : {"", "5", "s", "0s", "-1s", "1..5s", "1e3s", "9000h", "2d"}) {
    CHECK_THROWS_WITH(parse_duration(text), says("such as 250ms"));
  }
  CHECK(parse_size("64M") == 64U << 20);
  CHECK(parse_size("1.5gb") == 3U << 29);
  CHECK(parse_size("2 KiB") == 2048);
  for (const char* text : {"", "64", "b", "0M", "-1G", "1025T", "1Mibb"}) {
    CHECK_THROWS_WITH(parse_size(text), says("such as 64M"));
  }
}

TEST_CASE("durations and sizes are shown to three digits") {
  CHECK(format_duration(250ms) == "250ms");
  CHECK(format_duration(1234ms) == "1.23s");
  CHECK(format_duration(90s) == "1.5m");
  CHECK(format_duration(2000h) == "2000h");
  CHECK(format_size(3U << 29) == "1.5G");
  CHECK(format_size(1023U << 20) == "1023M");
}

TEST_CASE("JSON keeps its fields in order, and is valid whatever they hold") {
  CHECK(JsonObject().text() == "{}");
  const std::vector<std::optional<int>> scores{-1, std::nullopt};
  CHECK(JsonObject()
            .add("text", "a")
            .add("big", std::numeric_limits<std::uint64_t>::max())
            .add("real", 0.1)
            .add("yes", true)
            .add("list", scores)
            .add("inner", JsonObject().add("none", nullptr))
            .text() == R"({"text":"a","big":18446744073709551615,"real":0.1,"yes":true,)"
                       R"("list":[-1,null],"inner":{"none":null}})");
  const std::string escaped = R"({"\"":"\\\né�"})";
  CHECK(JsonObject().add("\"", std::string("\\\né\xff")).text() == escaped);
  CHECK(JsonObject().add("x", std::numeric_limits<double>::infinity()).text() == R"({"x":null})");
}

TEST_CASE("seeded chance is SplitMix64, and shuffles evenly") {
  Random random(0);
  CHECK(random.next() == 0xe220a8397b1dcdaf);
  CHECK(random.next() == 0x6e789e6aa1b965f4);
  CHECK(Random::derive(1, 2) != Random::derive(2, 1));
  std::map<std::string, int> orders;
  for (int round = 0; round < 6000; ++round) {
    std::string letters = "abc";
    random.shuffle(letters);
    ++orders[letters];
  }
  CHECK(orders.size() == 6);
  // Five standard deviations.
  for (const auto& order : orders) CHECK(std::abs(order.second - 1000) < 145);
}

}  // namespace connectk::test
