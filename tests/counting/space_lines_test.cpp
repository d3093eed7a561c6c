#include "counting/space_lines.hpp"

#include <connectk/lines.hpp>

#include "tests/support/catch.hpp"

namespace connectk::test {

using counting::Space;
using counting::work_out;
using counting::Wrap;

TEST_CASE("the closed forms of a cylinder and a torus agree with enumeration, however small") {
  for (const Wrap wrap : {Wrap::columns, Wrap::both}) {
    for (int width = 1; width <= 6; ++width) {
      for (int height = 1; height <= 6; ++height) {
        for (int k = 2; k <= width * height + 1; ++k) {
          const Space space{{width, height}, wrap, k};
          INFO(describe(space));
          REQUIRE(work_out(space).total == enumerate_lines(space).size());
        }
      }
    }
  }
  REQUIRE(work_out({{7, 6}, Wrap::columns, 4}).total == 105);
  REQUIRE(work_out({{7, 6}, Wrap::both, 4}).total == 168);
}

TEST_CASE("the closed form of a box agrees with enumeration, and with the flat board's") {
  for (int k = 2; k <= 5; ++k) {
    for (int code = 0; code < 4 * 4 * 4 * 2; ++code) {
      const Space box{
          {code % 4 + 1, code / 4 % 4 + 2, code / 16 % 4 + 1, code / 64 * 2 + 1}, Wrap::none, k};
      INFO(describe(box));
      const counting::Working working = work_out(box);
      REQUIRE(working.total == enumerate_lines(box).size());
      REQUIRE(working.steps.back() == working.total.digits());
    }
    REQUIRE(work_out({{7, 1, 6}, Wrap::none, k}).total == count_lines(7, 6, k));
  }
}

TEST_CASE("a cube of side n in d dimensions has ((n + 2)^d - n^d) / 2 lines of n") {
  REQUIRE(work_out({{4, 4, 4}, Wrap::none, 4}).total == 76);
  REQUIRE(work_out({std::vector(8, 3), Wrap::none, 3}).total == (390'625 - 6'561) / 2);
  constexpr int n = 1'000'000'000;
  REQUIRE(work_out({std::vector(8, n), Wrap::none, n}).total.digits() ==
          "8000000056000000224000000560000000896000000896000000512000000128");
}

}  // namespace connectk::test
