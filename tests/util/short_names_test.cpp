#include "util/short_names.hpp"

#include <set>

#include "tests/support/catch.hpp"
#include "util/random.hpp"
#include "util/unicode.hpp"

namespace connectk {
namespace {

using Names = std::vector<std::string>;
using test::says;

TEST_CASE("a long name keeps the part that tells it from the others") {
  const Names cut = shortened_names(Names{"dice", "assignment-3-connect-four-ana-final-version",
                                          "assignment-3-connect-four-bob-final-version"},
                                    16);
  CHECK(cut[0] == "dice");
  CHECK_THAT(cut[1], says("-ana-"));
  CHECK_THAT(cut[2], says("-bob-"));
  CHECK(text_width(cut[1]) <= 16);
}

TEST_CASE("shortened names differ, and fit unless they are whole") {
  Random random(1);
  const Names parts{"aaaaaaaa", "a", "b", "…", "漢字", "e\u0301"};
  for (int trial = 0; trial < 300; ++trial) {
    std::set<std::string> distinct;
    for (int count = 0; count < 10; ++count) {
      std::string name;
      for (int size = 1 + random.below(8); size > 0; --size) name += random.pick(parts);
      distinct.insert(name);
    }
    const Names names(distinct.begin(), distinct.end());
    const int width = 1 + random.below(20);
    const Names cut = shortened_names(names, width);
    REQUIRE(std::set(cut.begin(), cut.end()).size() == names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
      REQUIRE((cut[i] == names[i] || text_width(cut[i]) <= width));
      if (text_width(names[i]) <= width) REQUIRE(cut[i] == names[i]);
    }
  }
}

}  // namespace
}  // namespace connectk
