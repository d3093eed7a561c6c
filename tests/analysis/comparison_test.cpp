// The interval for the difference of two grades.
#include <cmath>

#include "analysis/grading.hpp"
#include "tests/support/catch.hpp"

namespace connectk::test {
namespace {

// Exactly, over every result, if only one bot hits with chance `one`, and only the other with
// `other`.
double coverage_of_difference(int trials, double one, double other) {
  const auto log_term = [](int count, double chance) {
    return count * std::log(chance) - std::lgamma(count + 1);
  };
  double covered = 0;
  for (int a = 0; a <= trials; ++a) {
    for (int b = 0; a + b <= trials; ++b) {
      const analysis::Share found =
          analysis::difference_of(a, b, trials).value_or(analysis::Share{});
      if (one - other < found.low || one - other > found.high) continue;
      covered += std::exp(std::lgamma(trials + 1) + log_term(a, one) + log_term(b, other) +
                          log_term(trials - a - b, 1 - one - other));
    }
  }
  return covered;
}

TEST_CASE("the interval of a paired difference holds the truth about 95 times in 100") {
  for (const int trials : {20, 100, 500}) {
    for (const double one : {0.002, 0.02, 0.1, 0.4}) {
      for (const double other : {0.002, 0.05, 0.3}) {
        CAPTURE(trials, one, other);
        const double coverage = coverage_of_difference(trials, one, other);
        CHECK(coverage > 0.92);
        if (trials * (one + other) > 50) CHECK(coverage < 0.96);
      }
    }
  }
  CHECK_FALSE(analysis::difference_of(0, 0, 0));
}

}  // namespace
}  // namespace connectk::test
