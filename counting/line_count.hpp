// Lines counted on any board, playable or not: by direction, through each cell, and one by one as a
// check on the closed form. Sides and k go up to 10^9, where every count still fits 64 bits.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <connectk/lines.hpp>

namespace connectk::counting {

struct CountedBoard {
  int width;
  int height;
  int k;
};

// "7 columns x 6 rows, 4 in a row".
std::string describe(CountedBoard board);

// "horizontal", "vertical", "diagonal" or "antidiagonal".
std::string_view name_of(Direction direction);

class LineCounts {
 public:
  static LineCounts by_formula(CountedBoard board);

  // Takes time in proportion to the board's cells.
  static LineCounts by_enumeration(CountedBoard board);

  std::int64_t operator[](Direction direction) const {
    return counts_[static_cast<int>(direction)];
  }
  std::int64_t total() const;

  friend bool operator==(const LineCounts&, const LineCounts&) = default;

 private:
  std::array<std::int64_t, directions.size()> counts_{};
};

// How many lines pass through each cell. The rows come as they are seen, from the top.
struct HeatMap {
  explicit HeatMap(CountedBoard board);

  std::vector<std::vector<std::int64_t>> rows;
  std::int64_t peak = 0;
};

}  // namespace connectk::counting
