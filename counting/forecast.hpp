// How much memory each method will need, from a quick count of the same board with fewer rows.
#pragma once

#include <vector>

#include "counting/position_count.hpp"

namespace connectk::counting {

// At least as many as the positions that have so many discs.
double most_positions(int width, int ply);

class Forecast {
 public:
  // The options' memory must be set. Throws Stopped on a stop.
  Forecast(Shape shape, const CountOptions& options, bool by_ply);

  // For any height up to the board's.
  double bytes(Method method, int height) const;
  double least_bytes(int height) const;

 private:
  Shape shape_;
  int plies_;
  // The samples, by height from 1.
  std::vector<double> bytes_;
  std::vector<double> positions_;
};

}  // namespace connectk::counting
