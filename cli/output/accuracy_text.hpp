// What `report --referee` found, for people.
#pragma once

#include <connectk/standings.hpp>

#include "tournament/referee/accuracy_report.hpp"

namespace connectk::cli {

void print_accuracy(const AccuracyReport& accuracy, const Standings& standings);

}  // namespace connectk::cli
