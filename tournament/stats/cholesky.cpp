#include "tournament/stats/cholesky.hpp"

#include <cmath>
#include <utility>

namespace connectk {

Cholesky::Cholesky(Matrix matrix) : lower_(std::move(matrix)) {
  for (std::size_t row = 0; row < lower_.size(); ++row) {
    for (std::size_t column = 0; column <= row; ++column) {
      double rest = lower_[row][column];
      for (std::size_t i = 0; i < column; ++i) rest -= lower_[row][i] * lower_[column][i];
      lower_[row][column] = column == row ? std::sqrt(rest) : rest / lower_[column][column];
    }
  }
}

Vector Cholesky::solve(Vector right) const {
  for (std::size_t row = 0; row < right.size(); ++row) {
    for (std::size_t i = 0; i < row; ++i) right[row] -= lower_[row][i] * right[i];
    right[row] /= lower_[row][row];
  }
  for (std::size_t row = right.size(); row-- > 0;) {
    right[row] /= lower_[row][row];
    for (std::size_t i = 0; i < row; ++i) right[i] -= lower_[row][i] * right[row];
  }
  return right;
}

double Cholesky::log_determinant() const {
  double sum = 0;
  for (std::size_t i = 0; i < lower_.size(); ++i) sum += 2 * std::log(lower_[i][i]);
  return sum;
}

// By whole rows, which the compiler can vectorize.
Matrix Cholesky::solve(Matrix right) const {
  const auto subtract = [](Vector& from, double factor, const Vector& row) {
    for (std::size_t i = 0; i < from.size(); ++i) from[i] -= factor * row[i];
  };
  const auto divide = [&](std::size_t row) {
    for (double& value : right[row]) value /= lower_[row][row];
  };
  for (std::size_t row = 0; row < right.size(); ++row) {
    for (std::size_t i = 0; i < row; ++i) subtract(right[row], lower_[row][i], right[i]);
    divide(row);
  }
  for (std::size_t row = right.size(); row-- > 0;) {
    divide(row);
    for (std::size_t i = 0; i < row; ++i) subtract(right[i], lower_[row][i], right[row]);
  }
  return right;
}

}  // namespace connectk
