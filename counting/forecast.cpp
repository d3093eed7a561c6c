#include "counting/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "counting/automata/automata_count.hpp"

namespace connectk::counting {
namespace {

// Each row multiplies the work by up to ten, so this keeps the samples to a second or two.
constexpr double largest_sample = 24 << 20;

// The largest ply holds about a seventh of the positions, at three to six bits each.
constexpr double list_bytes_a_position = 0.1;
constexpr double list_bytes_a_position_of_a_ply = 0.3;

double binomial(int n, int k) {
  double product = 1;
  for (int factor = 1; factor <= k; ++factor) product = product * (n - k + factor) / factor;
  return product;
}

}  // namespace

double most_positions(int width, int ply) {
  return binomial(ply + width - 1, width - 1) * binomial(ply, ply / 2);
}

Forecast::Forecast(Shape shape, const CountOptions& options, bool by_ply)
    : shape_(shape), plies_(std::min(options.plies, shape.cells())) {
  const CountOptions quiet{.plies = options.plies, .threads = options.threads};
  for (int height = 1; height < shape.height(); ++height) {
    const Shape lower(shape.width(), height, shape.k());
    Budget budget(options.memory, options.stop);
    Totals totals;
    try {
      if (by_ply) {
        for (const PlyCount& ply : plies_by_automata(lower, quiet, budget)) totals.add(ply);
      } else {
        totals = totals_by_automata(lower, quiet, budget);
      }
    } catch (const OverBudget&) {
      const double infinite = std::numeric_limits<double>::infinity();
      samples_.push_back({infinite, infinite});
      return;
    }
    samples_.push_back({static_cast<double>(budget.peak()), totals.reached.rounded()});
    const bool is_near = height + 2 >= shape.height();
    const bool is_safe =
        16 * bytes(Method::automata, shape.height()) < static_cast<double>(options.memory);
    if (samples_.back().bytes > largest_sample || (is_near && is_safe)) return;
  }
}

double Forecast::extrapolated(double Sample::* what, int height) const {
  const int known = static_cast<int>(samples_.size());
  if (known == 0) return 0;
  const double last = samples_[std::min(height, known) - 1].*what;
  if (height <= known || known == 1 || std::isinf(last)) return last;
  return last * std::pow(std::max(1.0, last / samples_[known - 2].*what), height - known);
}

double Forecast::bytes(Method method, int height) const {
  if (method == Method::automata) return extrapolated(&Sample::bytes, height);
  return std::min(
      list_bytes_a_position * extrapolated(&Sample::positions, height),
      list_bytes_a_position_of_a_ply * most_positions(shape_.width(), std::max(plies_ - 1, 0)));
}

double Forecast::least_bytes(int height) const {
  return std::min(bytes(Method::lists, height), bytes(Method::automata, height));
}

}  // namespace connectk::counting
