#include "cli/output/ply_plot.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "cli/output/svg.hpp"

namespace connectk::cli {
namespace {

using counting::Count;
using counting::PlyCount;

// Plies across, and powers of ten upwards.
struct PlotScale {
  static constexpr double left = 90;
  static constexpr double right = svg::page_width - 40;
  static constexpr double top = 140;
  static constexpr double bottom = 540;

  double x(int ply) const { return std::lerp(left, right, static_cast<double>(ply) / plies); }
  double y(double power) const { return std::lerp(bottom, top, power / powers); }

  int plies;
  int powers;
};

// The least of 1, 2, 5, 10 and so on that leaves at most 15 steps.
int tick_step(int range) {
  for (int unit = 1;; unit *= 10) {
    for (const int step : {unit, 2 * unit, 5 * unit}) {
      if (range <= 15 * step) return step;
    }
  }
}

std::string plot_axes(PlotScale scale) {
  constexpr svg::Font font{14, svg::soft_ink};
  std::string text =
      svg::label({svg::page_centre, PlotScale::bottom + 48}, "Moves played (ply)", font);
  for (int ply = 0; ply <= scale.plies; ply += tick_step(scale.plies)) {
    text += svg::label({scale.x(ply), PlotScale::bottom + 20}, std::to_string(ply), font);
  }
  for (int power = 0; power <= scale.powers; power += tick_step(scale.powers)) {
    text += fmt::format("<path d='M{} {:.1f}H{}' stroke='#dde1e8'/>\n", PlotScale::left,
                        scale.y(power), PlotScale::right);
    text += svg::label({PlotScale::left - 34, scale.y(power)},
                       fmt::format("10<tspan dy='-6' font-size='11'>{}</tspan>", power), font);
  }
  return text;
}

// A dot a ply, whose tip gives the exact count. Nought has no place on the scale.
std::string plot_series(std::span<const PlyCount> plies, Count PlyCount::* what,
                        std::string_view name, std::string_view colour, PlotScale scale) {
  std::string path;
  std::string dots;
  char pen = 'M';
  for (const PlyCount& ply : plies) {
    if (ply.*what == 0) {
      pen = 'M';
      continue;
    }
    const svg::Point at{scale.x(ply.ply), scale.y(std::log10((ply.*what).rounded()))};
    path += fmt::format("{}{:.1f} {:.1f}", std::exchange(pen, 'L'), at.x, at.y);
    dots += fmt::format(
        "<circle cx='{:.1f}' cy='{:.1f}' r='{}'><title>Ply {}: {} {}</title></circle>\n", at.x,
        at.y, plies.size() > 80 ? 2 : 4, ply.ply, with_commas(ply.*what), name);
  }
  return fmt::format(
      "<g class='{0}' fill='{1}'>\n<path d='{2}' fill='none' stroke='{1}' "
      "stroke-width='2'/>\n{3}</g>\n",
      name, colour, path, dots);
}

}  // namespace

std::string plot_plies(Shape shape, std::span<const PlyCount> plies, std::string_view noun) {
  constexpr std::string_view blue = "#0072b2";
  constexpr std::string_view orange = "#b54e00";
  PlotScale scale{std::max(plies.back().ply, 1), 1};
  counting::Totals totals;
  for (const PlyCount& ply : plies) {
    totals.add(ply);
    scale.powers = std::max(scale.powers, static_cast<int>(ply.reached.digits().size()));
  }
  const std::string title = fmt::format("{}, to ply {}", describe(shape), plies.back().ply);
  const std::string body =
      svg::caption(40, title, {24, svg::ink, "bold"}) +
      svg::caption(78,
                   fmt::format("{} {}", with_commas(totals.reached),
                               noun.substr(0, noun.size() - (totals.reached == 1 ? 1 : 0))),
                   {18, blue, "bold"}) +
      svg::caption(104, with_commas(totals.first_wins + totals.second_wins) + " of them wins",
                   {18, orange, "bold"}) +
      plot_axes(scale) + plot_series(plies, &PlyCount::reached, noun, blue, scale) +
      plot_series(plies, &PlyCount::wins, "wins", orange, scale);
  return svg::document(title, PlotScale::bottom + 72, body);
}

}  // namespace connectk::cli
