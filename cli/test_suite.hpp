// The positions on which a bot is graded. All are scored before the first is asked, so that the
// solver takes none of the bot's time. Progress and messages go to standard error.
#pragma once

#include <array>
#include <cstdint>
#include <stop_token>
#include <string>
#include <vector>

#include "analysis/grading.hpp"
#include "analysis/sampler.hpp"
#include "cli/options/arguments.hpp"

namespace connectk::cli {

struct TestSuite {
  std::vector<analysis::ScoredPosition> positions;
  std::array<std::int64_t, analysis::stages> unknown{};
  std::string source;  // Such as "from random games, with seed 1".
  std::int64_t bad_lines = 0;
};

TestSuite generate_suite(const analysis::Sampling& sampling, const Arguments& arguments,
                         const std::stop_token& stop);

// Solves only the positions that come without a score for every move.
TestSuite read_suite(const std::string& path, const Arguments& arguments,
                     const std::stop_token& stop);

}  // namespace connectk::cli
