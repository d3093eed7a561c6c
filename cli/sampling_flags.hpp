// The options that say which positions to generate, and what to tell when they run out.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "agents/study/sampler.hpp"
#include "cli/arguments.hpp"
#include "cli/scorer.hpp"

namespace connectk::cli {

inline constexpr Option plies_option{"plies", "A..B", "discs on the board (default: any number)"};
inline constexpr Option against_option{"against", "AGENT",
                                       "the opponent of --from (default: itself)"};
inline constexpr Option noise_option{"noise", "P",
                                     "chance of a random move in agents' games (default 0.1)"};
inline constexpr Option seed_option{"seed", "N", "for the positions and the agents (default 1)"};

// "8 to 14 discs".
std::string plies_text(Range plies);

// From --positions.
std::optional<std::int64_t> positions_wanted(const Arguments& arguments);

// `usual_source` stands for a missing --from.
study::Sampling sampling_of(const Arguments& arguments, std::string_view usual_source,
                            std::optional<std::chrono::nanoseconds> move_time);

// Hands positions to the scorer until there are enough or no more, and waits for their scores. What
// the user should know goes to `say`. Returns false if play ran dry, though there may be more.
bool score_sample(const study::Sampling& sampling, std::int64_t wanted, int threads, Scorer& scorer,
                  const std::function<void(const std::string&)>& say);

}  // namespace connectk::cli
