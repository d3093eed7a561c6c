#include "counting/forecast.hpp"

#include <algorithm>
#include <cmath>

#include "counting/automata/automata_count.hpp"

namespace connectk::counting {
namespace {

// It keeps the samples to a second or two.
constexpr double quick_sample = 96 << 20;

// The largest ply's share of all positions is greater on a narrow board, and it packs less well.
constexpr double list_bytes_a_position_times_width = 0.7;
constexpr double list_bytes_a_position_of_a_ply = 0.3;

double binomial(int n, int k) {
  double product = 1;
  for (int factor = 1; factor <= k; ++factor) product = product * (n - k + factor) / factor;
  return product;
}

// From the values for the heights from 1 on, each row multiplying it as the last one did.
double extrapolated(const std::vector<double>& samples, int height) {
  const int known = static_cast<int>(samples.size());
  if (known == 0) return 0;
  const double last = samples[std::min(height, known) - 1];
  if (height <= known || known == 1) return last;
  return last * std::pow(std::max(1.0, last / samples[known - 2]), height - known);
}

}  // namespace

double most_positions(int width, int ply) {
  return binomial(ply + width - 1, width - 1) * binomial(ply, ply / 2);
}

Forecast::Forecast(Shape shape, const CountOptions& options, bool by_ply)
    : shape_(shape), plies_(std::min(options.plies, shape.cells())) {
  const CountOptions quiet{.plies = options.plies, .threads = options.threads};
  const auto memory = static_cast<double>(options.memory);
  for (int height = 1; height < shape.height(); ++height) {
    // Growth slows after the first rows that hold upright lines, so a near miss gets a closer look.
    const double whole = bytes(Method::automata, shape.height());
    const bool is_near_miss = whole > memory && whole < 4 * memory;
    const double affordable = is_near_miss ? std::max(quick_sample, memory / 8) : quick_sample;
    if (bytes(Method::automata, height) > affordable) return;
    const double cap = std::min(memory, 3 * affordable);
    if (options.on_progress) options.on_progress("sizing up", 1.0 * height / shape.height());
    const Shape lower(shape.width(), height, shape.k());
    Budget budget(static_cast<std::uint64_t>(cap), options.stop);
    Totals totals;
    try {
      if (by_ply) {
        for (const PlyCount& ply : plies_by_automata(lower, quiet, budget)) totals.add(ply);
      } else {
        totals = totals_by_automata(lower, quiet, budget);
      }
    } catch (const OverBudget&) {
      // It needs some unknown amount more than it had.
      bytes_.push_back(std::max(2 * cap, extrapolated(bytes_, height)));
      return;
    }
    bytes_.push_back(static_cast<double>(budget.peak()));
    positions_.push_back(totals.reached.rounded());
    const bool is_near = height + 2 >= shape.height();
    const bool is_safe = 16 * bytes(Method::automata, shape.height()) < memory;
    if (is_near && is_safe) return;
  }
}

double Forecast::bytes(Method method, int height) const {
  if (method == Method::automata) return extrapolated(bytes_, height);
  // A board with no rows has one position, so the first row's count is its growth too.
  const double positions =
      positions_.size() == 1 ? std::pow(positions_[0], height) : extrapolated(positions_, height);
  return std::min(
      list_bytes_a_position_times_width / shape_.width() * positions,
      list_bytes_a_position_of_a_ply * most_positions(shape_.width(), std::max(plies_ - 1, 0)));
}

double Forecast::least_bytes(int height) const {
  return std::min(bytes(Method::lists, height), bytes(Method::automata, height));
}

}  // namespace connectk::counting
