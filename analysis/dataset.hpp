// Positions from a Sampler, scored by a Scorer: the rows of a data set, or a test suite.
#pragma once

#include <cstdint>
#include <string>

#include "analysis/sampler.hpp"
#include "analysis/scorer.hpp"

namespace connectk::analysis {

struct SampleReport {
  bool enough = false;  // As many as were wanted, or all that there are.
  // Both are for people, and empty if there is nothing to tell.
  std::string forfeits;
  std::string shortage;
  bool more_exist = false;  // After a shortage: whether random play is known to find more.
};

// Hands positions to the scorer until there are enough or no more, and waits for their scores.
SampleReport score_sample(const Sampling& sampling, std::int64_t wanted, Scorer& scorer);

// The plies at which a game can be open. Throws an Error if there are none. The last ply of a board
// is a finished game, but it is a natural end to give for a range.
Range open_plies(Range plies, Shape shape);

// "8 to 14 discs".
std::string plies_text(Range plies);

}  // namespace connectk::analysis
