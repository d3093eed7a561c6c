// Counts of lines and of positions.
#include <cmath>

#include <fmt/core.h>

#include "core/board_spec.hpp"
#include "counting/line_count.hpp"
#include "counting/position_count.hpp"
#include "python/bindings/module.hpp"

namespace connectk::python {
namespace {

std::int64_t count_all_lines(const nb::dict& values) {
  const Settings settings(values);
  return counting::LineCounts::by_formula({settings.integer("width", 1, max_counted_side),
                                           settings.integer("height", 1, max_counted_side),
                                           settings.integer("k", Shape::min_k, Shape::max_k)})
      .total();
}

[[noreturn]] void refuse(Shape shape, const counting::Shortfall& shortfall) {
  const int rows = shortfall.height_in_reach;
  throw Error(
      fmt::format(
          "the count does not fit in memory; raise memory=, or lower plies={}",
          rows > 0 ? fmt::format(" (the board {}x{} should fit)", shape.width(), rows) : ""),
      Error::Kind::failure);
}

// Runs count(shape, options), which gives how it ended.
template <class Count>
void run_count(const nb::dict& values, Count count) {
  const Settings settings(values);
  const Shape shape = settings.shape();
  const bool has_plies = settings.has("plies");
  LongCall call(settings["progress"]);
  counting::Shortfall known;
  const auto on_shortfall = [&](const counting::Shortfall& shortfall) {
    known = shortfall;
    // A chosen number of plies gets its try, since a forecast is only a guess.
    if (!has_plies) refuse(shape, shortfall);
  };
  const counting::CountOptions options{
      .plies = has_plies ? settings.integer("plies", 0, Shape::max_k) : shape.cells(),
      .memory = settings.memory(),
      .threads = settings.threads(),
      .stop = call.token(),
      .on_progress = [&](std::string_view,
                         double share) { call.report(std::lround(100 * share), 100); },
      .on_shortfall = on_shortfall};
  call.run([&] {
    if (count(shape, options) != counting::CountEnd::finished) refuse(shape, known);
    call.report(100, 100);
  });
}

// Counts go as their digits.
std::string count_positions(const nb::dict& values) {
  counting::Totals totals;
  run_count(values, [&](Shape shape, const counting::CountOptions& options) {
    return count_totals(shape, options, totals);
  });
  return totals.reached.digits();
}

// The positions and the wins of each ply.
std::vector<std::pair<std::string, std::string>> count_by_ply(const nb::dict& values) {
  std::vector<std::pair<std::string, std::string>> counts;
  run_count(values, [&](Shape shape, counting::CountOptions options) {
    options.on_ply = [&](const counting::PlyCount& count) {
      counts.emplace_back(count.reached.digits(), count.wins.digits());
    };
    return count_plies(shape, options);
  });
  return counts;
}

}  // namespace

void bind_counting(nb::module_& module) {
  module.def("count_lines", count_all_lines);
  module.def("count_positions", count_positions);
  module.def("count_by_ply", count_by_ply);
}

}  // namespace connectk::python
