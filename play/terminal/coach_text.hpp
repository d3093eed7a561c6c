// What the coach found, as the terminal shows it.
#pragma once

#include <string_view>
#include <vector>

#include "analysis/coach.hpp"
#include "analysis/review.hpp"
#include "play/session/session.hpp"
#include "play/terminal/front_end.hpp"

namespace connectk::play {

// It follows a name.
inline constexpr std::string_view values_legend = "+3 wins in 3, -3 loses, = ties, ~ is a guess.";

std::vector<ColumnValue> column_values(const analysis::Advice& advice, const Game& game);

// Of the game in hand.
Notice review_notice(const analysis::Review& review, const Session& session);

}  // namespace connectk::play
