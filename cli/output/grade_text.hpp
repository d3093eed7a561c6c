// A bot's grade, for people.
#pragma once

#include <string>

#include "analysis/grade_report.hpp"

namespace connectk::cli {

std::string grade_text(const analysis::GradeReport& graded);

}  // namespace connectk::cli
