// Boards and their parts as JSON, both ways. Columns and rows count from 0. A "position" is a
// shape, maybe a setup, and moves; a "board" is a position with all that the page needs to draw it.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <connectk/game.hpp>

#include "core/shape_json.hpp"
#include "play/session/messages.hpp"
#include "util/json_fields.hpp"

namespace connectk::play {

// The JSON of each item, by `view`.
template <class Items, class View>
auto list_of(const Items& items, View view) {
  std::vector<decltype(view(*std::begin(items)))> list;
  list.reserve(std::size(items));
  for (const auto& item : items) list.push_back(view(item));
  return list;
}

std::string_view side_json(Player player);
std::optional<std::string_view> result_json(Result result);
std::vector<int> columns_json(std::span<const Column> columns);
JsonObject cell_json(Cell cell);
std::optional<JsonObject> optional_cell_json(std::optional<Cell> cell);
JsonObject position_json(Shape shape, std::span<const Column> moves);
JsonObject position_json(const Game& game);
JsonObject board_json(const Game& game);
JsonObject rules_json(const Rules& rules);

// The board that the game was set up with, as text; nothing if that was empty.
std::optional<std::string> setup_text(const Game& game);

// Each reads one field of `fields`, and throws an Error unless the rules allow it.
Player read_side(const Fields& fields, std::string_view key);
std::vector<Column> read_columns(const Fields& fields, std::string_view key);
Game read_position(const Fields& fields);

}  // namespace connectk::play
