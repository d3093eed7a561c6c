#include "python/bindings/arrays.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/notation/position_reader.hpp"
#include "python/bindings/long_call.hpp"
#include "util/text.hpp"

namespace connectk::python {
namespace {

std::string shape_text(const Dimensions& dimensions) {
  return fmt::format("({}{})", fmt::join(dimensions, ", "), dimensions.size() == 1 ? "," : "");
}

Game read_text(const std::string& text, Shape shape) {
  if (trimmed(text).empty()) return Game(shape);
  return contains(text, "\n") ? read_whole_text(text, shape, FirstColumn::one)
                              : parse_position(text, shape);
}

Game on_board(const Game& game, Shape shape) {
  if (game.shape() == shape) return game;
  throw Error(fmt::format("the game is on {}, not on {}", describe(game.shape()), describe(shape)))
      .with({Remedy::Setting::shape});
}

std::string row_name(std::size_t row) { return fmt::format("row {}", row); }

}  // namespace

template <class Item>
std::span<const Item> items_of(const InputArray<Item>& array, const Dimensions& dimensions) {
  if (dimensions_of(array) == dimensions) return {array.data(), array.size()};
  throw Error(fmt::format("expected an array of the shape {}, not {}", shape_text(dimensions),
                          shape_text(dimensions_of(array))));
}

template std::span<const std::int16_t> items_of(const InputArray<std::int16_t>&, const Dimensions&);
template std::span<const std::int64_t> items_of(const InputArray<std::int64_t>&, const Dimensions&);
template std::span<const double> items_of(const InputArray<double>&, const Dimensions&);

Game to_game(nb::handle position, Shape shape) {
  if (nb::isinstance<Game>(position)) return on_board(nb::cast<const Game&>(position), shape);
  return read_text(to_text(position), shape);
}

Positions::Positions(nb::handle given, const BoardArray& board) : board_(board) {
  if (nb::isinstance<nb::list>(given)) {
    for (const nb::handle position : given) {
      try {
        nb::isinstance<Game>(position) ? listed_.emplace_back(to_game(position, board.shape()))
                                       : listed_.emplace_back(to_text(position));
      } catch (const Error& error) {
        throw error.at(row_name(listed_.size()));
      }
    }
    return;
  }
  array_ = nb::cast<InputArray<std::int8_t>>(given);
  const Dimensions dimensions = dimensions_of(array_);
  try {
    board.check_dimensions(std::span(dimensions).subspan(dimensions.empty() ? 0 : 1));
  } catch (const Error& error) {
    throw error.at(fmt::format("each row of this {} array", shape_text(dimensions)));
  }
}

void Positions::check(bool must_be_open, const std::stop_token& stop) {
  for (std::size_t row = 0; row < size() && !stop.stop_requested(); ++row) {
    try {
      Game game = (*this)[row];
      if (must_be_open && game.over()) throw Error("the game is over");
      if (!listed_.empty()) listed_[row] = std::move(game);
    } catch (const Error& error) {
      throw error.at(row_name(row));
    }
  }
}

Game Positions::operator[](std::size_t row) const {
  if (array_.is_valid()) return board_.read({array_.data() + row * board_.size(), board_.size()});
  const auto* const text = std::get_if<std::string>(&listed_[row]);
  return text ? read_text(*text, board_.shape()) : std::get<Game>(listed_[row]);
}

std::vector<Game> Positions::open_games() {
  std::vector<Game> games;
  LongCall call;
  call.run([&] {
    check(/*must_be_open=*/true, call.token());
    games.reserve(size());
    while (games.size() < size() && !call.token().stop_requested())
      games.push_back((*this)[games.size()]);
  });
  return games;
}

}  // namespace connectk::python
