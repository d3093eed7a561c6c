#include "core/board_array.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <connectk/error.hpp>

#include "util/text.hpp"

namespace connectk {
namespace {

constexpr std::array<ArrayLayout, 6> array_layouts{{
    {.name = "kaggle", .discs = {{{1}, {2}}}},
    {.name = "signed", .discs = {{{1}, {-1}}}},
    {.name = "canonical", .discs = {{{1}, {-1}}}, .relative = true},
    {.name = "planes",
     .planes = 2,
     .discs = {{{1, 0}, {0, 1}}},
     .relative = true,
     .planes_last = true},
    {.name = "channels", .planes = 2, .discs = {{{1, 0}, {0, 1}}}, .relative = true},
    {.name = "openspiel",
     .planes = 3,
     .empty = {0, 0, 1},
     .discs = {{{1, 0, 0}, {0, 1, 0}}},
     .bottom_row_first = true},
}};

// "(6, 7, 2)", as Python writes it.
template <class Items>
std::string tuple_text(const Items& items) {
  return fmt::format("({}{})", fmt::join(items, ", "), std::size(items) == 1 ? "," : "");
}

template <class Side>
std::vector<Side> arranged(const ArrayLayout& layout, const Side& width, const Side& height,
                           const Side& planes) {
  if (layout.planes == 1) return {height, width};
  if (layout.planes_last) return {height, width, planes};
  return {planes, height, width};
}

Error bad_cell(const ArrayLayout& layout, Cell cell) {
  const auto text = [&](const ArrayLayout::Values& values) {
    const auto used = std::span(values).first(layout.planes);
    return layout.planes == 1 ? std::to_string(values[0]) : tuple_text(used);
  };
  return Error(
      fmt::format("in the layout '{}' a cell is {}, {} or {}, but the one in column {}, row {} "
                  "from the bottom, is not",
                  layout.name, text(layout.empty), text(layout.discs[0]), text(layout.discs[1]),
                  cell.column + 1, cell.row + 1));
}

}  // namespace

const ArrayLayout& array_layout(std::string_view name) {
  std::array<std::string_view, array_layouts.size()> names;
  std::ranges::transform(array_layouts, names.begin(), &ArrayLayout::name);
  return array_layouts[find_word("layout", name, names)];
}

BoardArray BoardArray::with_dimensions(std::span<const std::size_t> dimensions,
                                       const ArrayLayout& layout, int k) {
  const auto names =
      arranged<std::string>(layout, "width", "height", std::to_string(layout.planes));
  const auto side = [&](std::string_view name) {
    const std::size_t size = dimensions[std::ranges::find(names, name) - names.begin()];
    return static_cast<int>(std::min<std::size_t>(size, Shape::max_k));
  };
  if (dimensions.size() != names.size() ||
      (layout.planes > 1 && side(std::to_string(layout.planes)) != layout.planes)) {
    throw Error(fmt::format("a board in the layout '{}' has the shape {}, not {}", layout.name,
                            tuple_text(names), tuple_text(dimensions)));
  }
  return {Shape(side("width"), side("height"), k), layout};
}

std::vector<std::size_t> BoardArray::dimensions() const {
  return arranged<std::size_t>(layout_, shape_.width(), shape_.height(), layout_.planes);
}

void BoardArray::check_dimensions(std::span<const std::size_t> given) const {
  const bool is_flat = layout_.planes == 1 && given.size() == 1 && given[0] == size();
  if (is_flat || std::ranges::equal(given, dimensions())) return;
  throw Error(fmt::format("on {}, a board in the layout '{}' has the shape {}, not {}",
                          describe(shape_), layout_.name, tuple_text(dimensions()),
                          tuple_text(given)))
      .with({Remedy::Setting::shape});
}

int BoardArray::index_of(Cell cell, int plane) const {
  const int row = layout_.bottom_row_first ? cell.row : shape_.height() - 1 - cell.row;
  const int place = row * shape_.width() + cell.column;
  return layout_.planes_last ? place * layout_.planes + plane : plane * shape_.cells() + place;
}

const ArrayLayout::Values& BoardArray::values_of(std::optional<Player> disc, Player viewer) const {
  if (!disc) return layout_.empty;
  return layout_.discs[*disc == (layout_.relative ? viewer : Player::first) ? 0 : 1];
}

void BoardArray::write(const Game& game, Player viewer, std::span<std::int8_t> values) const {
  for (int column = 0; column < shape_.width(); ++column) {
    for (int row = 0; row < shape_.height(); ++row) {
      const ArrayLayout::Values& cell = values_of(game.at({column, row}), viewer);
      for (int plane = 0; plane < layout_.planes; ++plane) {
        values[index_of({column, row}, plane)] = cell[plane];
      }
    }
  }
}

Game BoardArray::read(std::span<const std::int8_t> values) const {
  Discs discs(shape_.cells());
  for (int column = 0; column < shape_.width(); ++column) {
    for (int row = 0; row < shape_.height(); ++row) {
      ArrayLayout::Values cell{};
      for (int plane = 0; plane < layout_.planes; ++plane) {
        cell[plane] = values[index_of({column, row}, plane)];
      }
      if (cell == layout_.empty) continue;
      if (cell != layout_.discs[0] && cell != layout_.discs[1])
        throw bad_cell(layout_, {column, row});
      discs[shape_.index_of({column, row})] =
          cell == layout_.discs[0] ? Player::first : Player::second;
    }
  }
  if (!layout_.relative) return {shape_, discs};

  const auto own = std::ranges::count(discs, Player::first);
  const auto other = std::ranges::count(discs, Player::second);
  if (other != own && other != own + 1) {
    throw Error(
        fmt::format("the disc counts are impossible: the side to move has {} and the other {}, but "
                    "in the layout '{}' it has as many or one fewer",
                    own, other, layout_.name));
  }
  for (std::optional<Player>& disc : discs) {
    if (disc && other > own) disc = opponent(*disc);
  }
  return {shape_, discs};
}

std::vector<std::int8_t> kaggle_board(const Game& game) {
  std::vector<std::int8_t> values(game.shape().cells());
  BoardArray(game.shape(), array_layouts.front()).write(game, game.to_move(), values);
  return values;
}

}  // namespace connectk
