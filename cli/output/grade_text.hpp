// A bot's grade as text: for people and for JSON.
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>

#include "analysis/grading.hpp"

namespace connectk::cli {

struct ReportCard {
  std::string agent;
  Shape shape;
  std::optional<std::chrono::nanoseconds> move_time;
  std::string source;  // Such as "from test.jsonl".
  std::span<const study::ScoredPosition> positions;
  std::span<const study::Reply> replies;
  study::Grade grade;
  std::size_t mistakes_shown;
};

std::string card_for_people(const ReportCard& card);
std::string json_card(const ReportCard& card);

}  // namespace connectk::cli
