// What the coach found, as JSON.
#pragma once

#include <string_view>

#include <connectk/game.hpp>

#include "analysis/coach.hpp"
#include "analysis/review.hpp"
#include "util/json_writer.hpp"

namespace connectk::play {

JsonObject advice_json(const analysis::Advice& advice, const Game& game);

// Its summary is addressed to `name`.
JsonObject review_json(const analysis::Review& review, const Game& game, std::string_view name);

}  // namespace connectk::play
