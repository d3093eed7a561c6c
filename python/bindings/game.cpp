// Games, and their boards as arrays.
#include <fmt/core.h>

#include <connectk/notation.hpp>

#include "core/game_record.hpp"
#include "core/notation/position_reader.hpp"
#include "python/bindings/module.hpp"

namespace connectk::python {
namespace {

std::vector<int> indexes_of(std::span<const Column> columns) {
  std::vector<int> indexes;
  for (const Column column : columns) indexes.push_back(column.index());
  return indexes;
}

Game parse_game(const nb::dict& values) {
  const Settings settings(values);
  if (!settings.flag("zero_based") || settings.text("position").empty())
    return to_game(settings["position"], settings.shape());
  return read_whole_text(settings.text("position"), settings.shape(), FirstColumn::zero);
}

Game game_from_array(const InputArray<std::int8_t>& array, const nb::dict& values) {
  const Settings settings(values);
  const Dimensions dimensions = dimensions_of(array);
  const BoardArray given = settings.board();
  const bool tells_size = settings.flag("any_size") && dimensions.size() != 1;
  const BoardArray board =
      tells_size ? BoardArray::with_dimensions(dimensions, given.layout(), given.shape().k())
                 : given;
  board.check_dimensions(dimensions);
  return board.read({array.data(), array.size()});
}

void play_column(Game& game, nb::handle value) {
  const Column column(static_cast<int>(to_integer(value, 0, game.shape().width() - 1)));
  // The library's message would count the columns from 1.
  if (!game.over() && !game.can_play(column))
    throw Error(fmt::format("column {} is full", column.index()));
  game.play(column);
}

Array<std::int8_t> game_to_array(const Game& game, const nb::dict& values) {
  const Settings settings(values);
  const BoardArray board(game.shape(), array_layout(settings.text("layout")));
  const Player viewer =
      settings.has("player") ? player_at(settings.integer("player", 1, 2) - 1) : game.to_move();
  Array<std::int8_t> array = new_array<std::int8_t>(board.dimensions());
  board.write(game, viewer, {array.data(), array.size()});
  return array;
}

Array<std::int8_t> boards_of(nb::handle given, const nb::dict& values) {
  const BoardArray board = Settings(values).board();
  const Positions positions(given, board);
  Array<std::int8_t> array = new_array<std::int8_t>(rows_of(positions.size(), board.dimensions()));
  LongCall call;
  call.run([&] {
    for (std::size_t row = 0; row < positions.size() && !call.token().stop_requested(); ++row) {
      const Game game = positions[row];
      board.write(game, game.to_move(), {array.data() + row * board.size(), board.size()});
    }
  });
  return array;
}

std::vector<std::pair<int, int>> winning_cells(const Game& game) {
  std::vector<std::pair<int, int>> cells;
  for (const Cell cell : game.winning_cells()) cells.emplace_back(cell.column, cell.row);
  return cells;
}

std::string start_text(const Game& game) {
  return game.setup().empty() ? "" : format_position(Game(game.shape(), game.setup()));
}

}  // namespace

void bind_game(nb::module_& module) {
  nb::class_<Game>(module, "Game")
      .def("copy", [](const Game& game) { return game; })
      .def("play", play_column, nb::arg().none())
      .def("undo", &Game::undo)
      .def("ply", &Game::ply)
      .def("shape",
           [](const Game& game) {
             return std::array{game.shape().width(), game.shape().height(), game.shape().k()};
           })
      .def("moves", [](const Game& game) { return indexes_of(game.moves()); })
      .def("legal_moves", [](const Game& game) { return indexes_of(game.legal_moves()); })
      .def("to_move", [](const Game& game) { return kaggle_mark(game.to_move()); })
      .def("result", [](const Game& game) { return word_for(game.result()); })
      .def("winning_cells", winning_cells)
      .def("position", format_position)
      .def("start", start_text)
      .def("to_array", game_to_array);
  module.def("parse_game", parse_game);
  module.def("game_from_array", game_from_array);
  module.def("boards_of", boards_of);
}

}  // namespace connectk::python
