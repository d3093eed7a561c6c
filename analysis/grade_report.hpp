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

struct Comparison {
  std::string_view other;      // An agent that was graded on the same positions.
  GradeDifference difference;  // Less the other's.
};

// Of the report at `index` with each of the rest, in their order.
std::vector<Comparison> compare_with_others(std::span<const GradeReport> reports,
                                            std::size_t index);

std::string grade_json(const GradeReport& graded, std::span<const Comparison> comparisons = {});

}  // namespace connectk::analysis
