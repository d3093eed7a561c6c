// Lines on boards that are not flat: a cylinder, a torus, or a box of more than two sides. A line
// is a set of k different cells at equal steps along a row, a column or a diagonal, and counts
// once.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "counting/count.hpp"

namespace connectk::counting {

inline constexpr int most_sides = 8;

// How many of the sides, from the first, close into a ring.
enum class Wrap : std::uint8_t { none, columns, both };

// Only a board of two sides wraps. Sides and k go up to 10^9.
struct Space {
  std::vector<int> sides;
  Wrap wrap = Wrap::none;
  int k = 0;
};

// "7x6".
std::string size_text(const Space& space);

// "A cylinder of 7 columns x 6 rows, 4 in a row".
std::string describe(const Space& space);

// The closed form, with the space's own numbers. The parts add up to the total.
struct Working {
  struct Part {
    std::string name;
    std::string product;
    Count lines;
    std::string remark;  // Why the usual product does not hold.
  };

  std::vector<Part> parts;
  std::string formula;             // In letters, and when it holds.
  std::vector<std::string> steps;  // From the formula to its value, if it holds.
  Count total;
};

Working work_out(const Space& space);

// Each line as its cells' numbers in increasing order, where the first side counts fastest. It
// tries every cell in every direction, and so takes time in proportion to their product.
std::vector<std::vector<std::uint32_t>> enumerate_lines(const Space& space);

// From 1.
std::vector<int> coordinates_of(std::uint32_t cell, const Space& space);

}  // namespace connectk::counting
