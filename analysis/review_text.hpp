// The words of a review, for every front end. Its sentences call the players red and black.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include <connectk/game.hpp>

#include "analysis/review.hpp"
#include "analysis/review_marks.hpp"

namespace connectk::analysis {

// "missed_win", as the enumerator is spelled, and "A missed win".
std::string_view name_of(MistakeReason reason);
std::string_view title_of(MistakeReason reason);

// What went wrong and why, and what the better move does. The game stands before the mistake.
std::string explain(const Mistake& mistake, const Game& game);

// Such as "the game turned on move 9, when red played column 3." It begins in lower case, to follow
// a name.
std::string summary_of(const Review& review, const Game& game);

// The mistakes and the remarks together, in the order of play. They point into the review.
std::vector<const Mistake*> moments_of(const Review& review);

bool is_deciding(const Mistake& mistake, const Review& review);

// "Move 9, Ada: A missed win", of the reviewed game.
std::string heading_of(const Mistake& mistake, const Game& game, std::string_view name);

Game before_mistake(Game game, const Mistake& mistake);

// "played 5", "loss in 2", and the move with best play after it; then the same for the better move.
struct Alternative {
  std::string label;
  std::string value;
  std::vector<Column> line;
};
std::array<Alternative, 2> alternatives_of(const Mistake& mistake, const Game& game);

}  // namespace connectk::analysis
