// A mistake's marks on a board of text, for both the command and the terminal game.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <connectk/game.hpp>

#include "analysis/review.hpp"

namespace connectk::analysis {

// Only ever an addition: the characters alone tell everything, with X for red and O for black.
enum class Ink : std::uint8_t { faint, bold, good, red, black };
using Painter = std::function<std::string(const std::string& text, Ink ink)>;

// The board and then its legend, of a mistake in the reviewed game. The words for a plan lean on
// its picture; any other mistake has no lines unless it is the deciding one.
std::vector<std::string> picture_of(const Mistake& mistake, const Review& review, const Game& game,
                                    const Painter& paint);

}  // namespace connectk::analysis
