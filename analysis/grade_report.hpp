// A grade with all that it takes to show it.
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/grading.hpp"

namespace connectk::analysis {

struct GradeReport {
  std::string agent;
  Shape shape;
  std::optional<std::chrono::nanoseconds> move_time;
  std::string source;  // Such as "from test.jsonl".
  std::span<const ScoredPosition> positions;
  std::span<const Reply> replies;
  Grade grade;
  std::size_t mistakes_shown;
};

struct GradedMistake {
  const ScoredPosition& position;
  Column played;

  std::vector<int> best_numbers() const;
};

std::vector<GradedMistake> worst_mistakes(const GradeReport& graded);

// Nothing of no values.
std::optional<double> mean_of(double sum, std::int64_t count);

std::string grade_json(const GradeReport& graded);

}  // namespace connectk::analysis
