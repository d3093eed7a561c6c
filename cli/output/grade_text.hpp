// A bot's grade as text: for people and for JSON.
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>

#include "analysis/grading.hpp"

namespace connectk::cli {

struct GradeReport {
  std::string agent;
  Shape shape;
  std::optional<std::chrono::nanoseconds> move_time;
  std::string source;  // Such as "from test.jsonl".
  std::span<const analysis::ScoredPosition> positions;
  std::span<const analysis::Reply> replies;
  analysis::Grade grade;
  std::size_t mistakes_shown;
};

std::string grade_text(const GradeReport& graded);
std::string grade_json(const GradeReport& graded);

}  // namespace connectk::cli
