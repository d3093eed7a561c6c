// A game of Kaggle's ConnectX, as its site and the package kaggle-environments write one in JSON.
// Each step has both agents' action and status, and the board after it. Only the agent on turn
// acts: the other's action is 0, and an action that forfeits is recorded but not played.
#pragma once

#include <string_view>
#include <vector>

#include "core/game_file.hpp"

namespace connectk {

// Whether the text has an episode's steps, even if it is cut short or within a string.
bool resembles_episode(std::string_view text);

// The text is one value: an episode, a reply or a string that wraps one, or a list of those. A game
// that has no number on Kaggle has the id 0. Throws an Error unless the actions, the boards and the
// rewards agree.
std::vector<SavedGame> parse_episodes(std::string_view text);

}  // namespace connectk
