#include "play/api/board_json.hpp"

#include <array>
#include <string>

#include <fmt/core.h>

#include <connectk/error.hpp>
#include <connectk/notation.hpp>

#include "core/game_record.hpp"
#include "util/text.hpp"

namespace connectk::play {
namespace {

constexpr std::array<std::string_view, 2> side_words{"first", "second"};

JsonObject disc_json(Cell cell, Player player) {
  return cell_json(cell).add("side", side_json(player));
}

Game start_of(const Game& game) {
  return game.setup().empty() ? Game(game.shape()) : Game(game.shape(), game.setup());
}

std::vector<JsonObject> discs_json(const Diagram& diagram) {
  std::vector<JsonObject> discs;
  for (Cell cell; cell.column < diagram.width(); ++cell.column) {
    for (cell.row = 0; cell.row < diagram.height(); ++cell.row) {
      if (const auto owner = diagram[cell].checker) discs.push_back(disc_json(cell, *owner));
    }
  }
  return discs;
}

// A move adds to the end of this list, so the page need not draw the others again.
std::vector<JsonObject> discs_in_order_of_play(const Game& game) {
  Game replay = start_of(game);
  std::vector<JsonObject> discs = discs_json(Diagram(replay));
  for (const Column column : game.moves()) {
    const Player mover = replay.to_move();
    discs.push_back(disc_json(replay.play(column), mover));
  }
  return discs;
}

JsonObject diagram_json(const Diagram& diagram) {
  std::vector<JsonObject> marked;
  for (int index = 0; index < diagram.width() * diagram.height(); ++index) {
    const Cell cell{index / diagram.height(), index % diagram.height()};
    if (diagram[cell].marked) marked.push_back(cell_json(cell));
  }
  return JsonObject()
      .add("caption", diagram.caption())
      .add("width", diagram.width())
      .add("height", diagram.height())
      .add("discs", discs_json(diagram))
      .add("marked", marked);
}

}  // namespace

std::string_view side_json(Player player) { return side_words[index_of(player)]; }

std::optional<std::string_view> result_json(Result result) {
  return result == Result::open ? std::nullopt : std::optional(word_for(result));
}

std::vector<int> columns_json(std::span<const Column> columns) {
  return list_of(columns, [](Column column) { return column.index(); });
}

JsonObject cell_json(Cell cell) {
  return JsonObject().add("column", cell.column).add("row", cell.row);
}

std::optional<JsonObject> optional_cell_json(std::optional<Cell> cell) {
  return cell ? std::optional(cell_json(*cell)) : std::nullopt;
}

JsonObject position_json(Shape shape, std::span<const Column> moves) {
  return JsonObject().add("shape", shape_json(shape)).add("moves", columns_json(moves));
}

std::optional<std::string> setup_text(const Game& game) {
  return game.setup().empty() ? std::nullopt : std::optional(format_position(start_of(game)));
}

JsonObject position_json(const Game& game) {
  return position_json(game.shape(), game.moves()).add("setup", setup_text(game));
}

JsonObject board_json(const Game& game) {
  std::vector<std::optional<int>> landing(game.shape().width());
  for (const Column column : game.legal_moves()) landing[column.index()] = game.height_of(column);
  return position_json(game)
      .add("discs", discs_in_order_of_play(game))
      .add("last", optional_cell_json(game.last_cell()))
      .add("to_move", side_json(game.to_move()))
      .add("landing", landing)
      .add("result", result_json(game.result()))
      .add("winning", list_of(game.winning_cells(), cell_json))
      .add("text", format_position(game));
}

JsonObject rules_json(const Rules& rules) {
  return JsonObject()
      .add("greeting", rules.greeting)
      .add("points", rules.points)
      .add("diagrams", list_of(rules.diagrams, diagram_json));
}

Player read_side(const Fields& fields, std::string_view key) {
  return player_at(static_cast<int>(find_word(key, fields.text(key), side_words)));
}

std::vector<Column> read_columns(const Fields& fields, std::string_view key) {
  return list_of(fields.numbers(key, Shape::max_side - 1),
                 [](std::int64_t index) { return Column(static_cast<int>(index)); });
}

Game read_position(const Fields& fields) {
  const Fields position = fields.object("position");
  const Shape shape = read_shape(position.object("shape"));
  Game game = position.has("setup") ? parse_position(position.text("setup"), shape) : Game(shape);
  for (const Column column : read_columns(position, "moves")) {
    try {
      game.play(column);
    } catch (const Error& error) {
      throw error.at(fmt::format("move {}", game.ply() + 1));
    }
  }
  return game;
}

}  // namespace connectk::play
