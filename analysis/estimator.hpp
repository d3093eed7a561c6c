// Puts a guess beside bounds that leave the outcome open, by a shallow search.
#pragma once

#include <memory>

#include <connectk/agent.hpp>
#include <connectk/solver.hpp>

#include "analysis/coach.hpp"

namespace connectk::analysis {

class Estimator {
 public:
  explicit Estimator(Shape shape);

  // The bounds and the value are for the side to move. The guess never contradicts the bounds.
  Value value_of(const Game& game, Bounds bounds, const MoveLimits& limits);

 private:
  std::unique_ptr<Agent> searcher_;
};

}  // namespace connectk::analysis
