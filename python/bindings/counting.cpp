// Counts of lines and of positions.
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

// The positions and the wins of each ply.
std::vector<std::pair<std::int64_t, std::int64_t>> count_by_ply(const nb::dict& values) {
  const Settings settings(values);
  const Shape shape = settings.shape();
  const int plies = settings.has("plies")
                        ? std::min(settings.integer("plies", 0, Shape::max_k), shape.cells())
                        : shape.cells();
  LongCall call(settings["progress"]);
  std::vector<std::pair<std::int64_t, std::int64_t>> counts;
  const counting::CountOptions options{.plies = plies,
                                       .memory = settings.memory(),
                                       .threads = settings.threads(),
                                       .stop = call.token(),
                                       .on_ply = [&](const counting::PlyCount& count) {
                                         counts.emplace_back(count.reached, count.wins);
                                         call.report(count.ply, plies);
                                       }};
  call.run([&] {
    if (counting::count_plies(shape, options) == counting::CountEnd::finished) return;
    throw Error(fmt::format("ply {} does not fit in memory; raise memory=, or stop at plies={}",
                            counts.size(), counts.size() - 1),
                Error::Kind::failure);
  });
  return counts;
}

}  // namespace

void bind_counting(nb::module_& module) {
  module.def("count_lines", count_all_lines);
  module.def("count_by_ply", count_by_ply);
}

}  // namespace connectk::python
