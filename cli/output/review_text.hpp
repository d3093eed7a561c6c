// A game's review: for people, and as JSON.
#pragma once

#include <string>

#include "analysis/review.hpp"
#include "core/game_file.hpp"

namespace connectk::cli {

std::string review_text(const SavedGame& saved, const analysis::Review& review);
std::string review_json(const SavedGame& saved, const analysis::Review& review);

}  // namespace connectk::cli
