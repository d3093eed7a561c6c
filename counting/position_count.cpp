#include "counting/position_count.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "counting/automata/automata_count.hpp"
#include "counting/forecast.hpp"
#include "counting/lists/list_count.hpp"
#include "util/platform.hpp"

namespace connectk::counting {
namespace {

// The last ply that lists reach within some milliseconds.
int last_quick_ply(Shape shape) {
  int ply = 0;
  while (ply < shape.cells() && most_positions(shape.width(), ply + 1) < 2e7) ++ply;
  return ply;
}

// Picks the method, and falls back on lists if the automata outgrow their forecast.
class Counter {
 public:
  Counter(Shape shape, CountOptions options) : shape_(shape), options_(std::move(options)) {
    if (options_.memory == 0) options_.memory = available_memory() / 4;
    options_.plies = std::min(options_.plies, shape.cells());
    if (options_.sequences) options_.method = Method::lists;
  }

  CountEnd plies() {
    if (options_.method == Method::lists) return by_lists(options_.plies);
    if (options_.method == Method::automatic) {
      // So that there is something to read at once.
      const int quick = std::min(last_quick_ply(shape_), options_.plies);
      const CountEnd end = by_lists(quick);
      if (end != CountEnd::finished || known_ < quick || quick == options_.plies) return end;
    }
    const auto count = [&](Budget& budget) {
      for (const PlyCount& ply : plies_by_automata(shape_, options_, budget)) report(ply);
    };
    if (const std::optional<CountEnd> end = by_automata(true, count)) return *end;
    return by_lists(options_.plies);
  }

  CountEnd totals(Totals& totals) {
    totals = {};
    options_.on_ply = [&](const PlyCount& ply) { totals.add(ply); };
    gives_up_ = true;
    if (options_.method == Method::lists || options_.plies < shape_.cells()) return plies();
    const auto count = [&](Budget& budget) {
      totals = totals_by_automata(shape_, options_, budget);
    };
    if (const std::optional<CountEnd> end = by_automata(false, count)) return *end;
    return by_lists(options_.plies);
  }

 private:
  void report(const PlyCount& count) {
    if (count.ply <= known_) return;
    known_ = count.ply;
    options_.on_ply(count);
  }

  CountEnd by_lists(int plies) {
    CountOptions options = options_;
    options.plies = plies;
    options.on_ply = [this](const PlyCount& count) { report(count); };
    return count_by_lists(shape_, options);
  }

  // Nothing if lists are to go on.
  template <class Work>
  std::optional<CountEnd> by_automata(bool by_ply, Work work) try {
    if (options_.method == Method::automata) {
      return attempt(work) ? CountEnd::finished : CountEnd::out_of_memory;
    }
    const Forecast forecast(shape_, options_, by_ply);
    const double automata = forecast.bytes(Method::automata, shape_.height());
    const double lists = forecast.bytes(Method::lists, shape_.height());
    // A forecast may be too high by half.
    const double most = 1.5 * static_cast<double>(options_.memory);
    if (automata <= std::min(lists, most) && attempt(work)) return CountEnd::finished;
    if (lists <= most) return std::nullopt;

    if (options_.on_shortfall) options_.on_shortfall(shortfall(forecast));
    return gives_up_ ? std::optional(CountEnd::out_of_memory) : std::nullopt;
  } catch (const Stopped&) {
    return CountEnd::stopped;
  }

  template <class Work>
  bool attempt(Work work) const try {
    Budget budget(options_.memory, options_.stop);
    work(budget);
    return true;
  } catch (const OverBudget&) {
    return false;
  }

  Shortfall shortfall(const Forecast& forecast) const {
    const auto memory = static_cast<double>(options_.memory);
    const double needed = forecast.least_bytes(shape_.height());
    int height = shape_.height() - 1;
    while (height > 0 && forecast.least_bytes(height) > memory) --height;
    return {std::isfinite(needed) && needed > memory ? needed : 0, height};
  }

  Shape shape_;
  CountOptions options_;
  int known_ = -1;  // The last ply reported.
  bool gives_up_ = false;
};

}  // namespace

CountEnd count_plies(Shape shape, const CountOptions& options) {
  return Counter(shape, options).plies();
}

CountEnd count_totals(Shape shape, const CountOptions& options, Totals& totals) {
  return Counter(shape, options).totals(totals);
}

}  // namespace connectk::counting
