// A bot's grade, for people.
#pragma once

#include <span>
#include <string>

#include "analysis/grade_report.hpp"

namespace connectk::cli {

std::string grade_text(const analysis::GradeReport& graded);

// Of agents that were graded on the same positions: their ranking, and each difference.
std::string comparison_text(std::span<const analysis::GradeReport> reports);

}  // namespace connectk::cli
