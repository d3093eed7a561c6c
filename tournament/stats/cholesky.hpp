// Solves linear equations whose matrix is symmetric and positive definite.
#pragma once

#include <vector>

namespace connectk {

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;

class Cholesky {
 public:
  explicit Cholesky(Matrix matrix);

  // The x for which matrix * x = right.
  Vector solve(Vector right) const;
  Matrix solve(Matrix right) const;

  double log_determinant() const;

 private:
  Matrix lower_;  // Its lower triangle, times that triangle's transpose, is the matrix.
};

}  // namespace connectk
