// What the players are called in sentences for people.
#pragma once

#include <string_view>

#include <connectk/shape.hpp>

namespace connectk {

constexpr std::string_view colour_of(Player player) {
  return player == Player::first ? "red" : "black";
}

}  // namespace connectk
