// What to tell a player who is typing a board's three numbers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace connectk::play {

struct ShapeAdvice {
  enum class Field : std::uint8_t { width, height, k };

  Field field;
  std::string message;
  bool playable = false;  // It is only a warning.
};

// Nothing if the game can be played and won.
std::optional<ShapeAdvice> advise_on_shape(int width, int height, int k);

}  // namespace connectk::play
