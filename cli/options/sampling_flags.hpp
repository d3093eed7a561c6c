// The options that say which positions to generate, and what to tell when they run out.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/sampler.hpp"
#include "cli/options/arguments.hpp"
#include "cli/scorer.hpp"

namespace connectk::cli {

// A command's `own` options, and then all that sampling_of() and a Scorer read.
std::vector<Option> with_sampling_options(std::vector<Option> own, std::string_view from_help);

// An agent as the user wrote it. `perfect` would never finish on most boards, so there it has
// `patience` for a move, unless it is given a time.
analysis::BotEntry bot_entry(std::string_view text, Shape shape,
                             std::optional<std::chrono::nanoseconds> move_time,
                             std::chrono::nanoseconds patience);

// "8 to 14 discs".
std::string plies_text(Range plies);

// From --positions.
std::optional<std::int64_t> positions_wanted(const Arguments& arguments);

// `default_source` stands for a missing --from.
analysis::Sampling sampling_of(const Arguments& arguments, std::string_view default_source,
                               std::optional<std::chrono::nanoseconds> move_time);

// Hands positions to the scorer until there are enough or no more, and waits for their scores. What
// the user should know goes to `say`. Returns false if play ran dry, though there may be more.
bool score_sample(const analysis::Sampling& sampling, std::int64_t wanted, int threads,
                  Scorer& scorer, const std::function<void(const std::string&)>& say);

}  // namespace connectk::cli
