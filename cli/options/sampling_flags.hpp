// The options that say which positions to generate, and what to tell when they run out.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/dataset.hpp"
#include "cli/options/arguments.hpp"

namespace connectk::cli {

// A command's `own` options, and then all that sampling_of() and scoring_of() read.
std::vector<Option> with_sampling_options(std::vector<Option> own, std::string_view from_help);

// From --positions.
std::optional<std::int64_t> positions_wanted(const Arguments& arguments);

// `default_source` stands for a missing --from.
analysis::Sampling sampling_of(const Arguments& arguments, std::string_view default_source,
                               std::optional<std::chrono::nanoseconds> move_time);

analysis::ScoringOptions scoring_of(const Arguments& arguments, std::stop_token stop);

// Tells what went wrong in finding the positions, if anything did.
void report_sample(const analysis::SampleReport& sample, const analysis::Sampling& sampling);

// To follow Scorer::why_unknown().
inline constexpr std::string_view if_unknown = "raise --time-limit, or take later positions";

}  // namespace connectk::cli
