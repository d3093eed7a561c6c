// The positions on which a bot is graded. All are scored before the first is asked, so that the
// solver takes none of the bot's time, and any number of bots can share them.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "analysis/dataset.hpp"
#include "analysis/grading.hpp"
#include "core/notation/entry.hpp"

namespace connectk::analysis {

struct TestSuite {
  std::vector<ScoredPosition> positions;
  std::array<std::int64_t, stages> unknown{};
  std::string why_unknown;  // For people; empty if all were scored.
  std::string source;       // Such as "from random games, with seed 1".
  SampleReport sample;      // If they were generated.
  std::int64_t bad_lines = 0;
};

// They are called from any thread, but never two at once.
struct SuiteListener {
  std::function<void(std::int64_t tried, std::int64_t unknown)> progress;
  std::function<void(const Error&)> note;  // Of a file: a bad line, or a doubt.
};

inline constexpr std::int64_t default_suite_size = 500;

// The agent whose games make a good suite on this board.
std::string_view default_suite_source(Shape shape);

TestSuite generate_suite(const Sampling& sampling, std::int64_t wanted,
                         const ScoringOptions& options, const SuiteListener& listener);

// Solves only the positions that come without a score for every move.
TestSuite read_suite(const std::string& path, const ReadOptions& reading, std::int64_t wanted,
                     const ScoringOptions& options, const SuiteListener& listener);

}  // namespace connectk::analysis
