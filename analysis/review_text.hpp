// The words of a review, for every front end. Its sentences call the players red and black.
#pragma once

#include <string>
#include <string_view>

#include <connectk/game.hpp>

#include "analysis/review.hpp"

namespace connectk::analysis {

// "missed_win", as the enumerator is spelled, and "A missed win".
std::string_view name_of(MistakeReason reason);
std::string_view title_of(MistakeReason reason);

// A sentence for what went wrong, and one for the better move.
std::string explain(const Mistake& mistake, Shape shape);

// Such as "the game turned on move 9, when red played column 3." It begins in lower case, to follow
// a name.
std::string summary_of(const Review& review, const Game& game);

}  // namespace connectk::analysis
