// numpy's arrays, both ways, and positions in rows.
#pragma once

#include <cstdint>
#include <memory>
#include <numeric>
#include <span>
#include <stop_token>
#include <string>
#include <variant>
#include <vector>

#include <nanobind/ndarray.h>

#include "python/bindings/settings.hpp"

namespace connectk::python {

using Dimensions = std::vector<std::size_t>;

template <class Item>
using Array = nb::ndarray<nb::numpy, Item>;

template <class Item>
using InputArray = nb::ndarray<const Item, nb::c_contig, nb::device::cpu>;

inline Dimensions rows_of(std::size_t rows, Dimensions row) {
  row.insert(row.begin(), rows);
  return row;
}

// Its values are unset.
template <class Item>
Array<Item> new_array(const Dimensions& dimensions) {
  const std::size_t size =
      std::reduce(dimensions.begin(), dimensions.end(), std::size_t{1}, std::multiplies());
  auto* const items = new Item[size];
  const nb::capsule owner(items, [](void* owned) noexcept { delete[] static_cast<Item*>(owned); });
  return {items, dimensions.size(), dimensions.data(), owner};
}

template <class Item>
Array<Item> to_array(const std::vector<Item>& items, const Dimensions& dimensions) {
  Array<Item> array = new_array<Item>(dimensions);
  std::ranges::copy(items, array.data());
  return array;
}

template <class Item>
Dimensions dimensions_of(const InputArray<Item>& array) {
  return {array.shape_ptr(), array.shape_ptr() + array.ndim()};
}

// Throws an Error unless the array has these dimensions.
template <class Item>
std::span<const Item> items_of(const InputArray<Item>& array, const Dimensions& dimensions);

// A Game, which must be on this board, or a text.
Game to_game(nb::handle position, Shape shape);

// A list of Games and texts, or an array with a board in each row. Only making and destroying it
// needs the GIL.
class Positions {
 public:
  Positions(nb::handle given, const BoardArray& board);

  std::size_t size() const { return array_.is_valid() ? array_.shape(0) : listed_.size(); }

  // Reads them all, so that no work is spent before a bad one. An Error names the row.
  void check(bool must_be_open, const std::stop_token& stop = {});

  Game operator[](std::size_t row) const;

  // Checked too, in a long call.
  std::vector<Game> open_games();

 private:
  BoardArray board_;
  InputArray<std::int8_t> array_;
  std::vector<std::variant<std::string, Game>> listed_;
};

}  // namespace connectk::python
