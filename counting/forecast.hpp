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

  // For any height up to the board's. Infinite if not even the lowest boards fit.
  double bytes(Method method, int height) const;
  double least_bytes(int height) const;

 private:
  struct Sample {
    double bytes = 0;
    double positions = 0;
  };

  double extrapolated(double Sample::* what, int height) const;

  Shape shape_;
  int plies_;
  std::vector<Sample> samples_;  // By height, from 1.
};

}  // namespace connectk::counting
