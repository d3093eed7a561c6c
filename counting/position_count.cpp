#include "counting/position_count.hpp"

#include <algorithm>
#include <utility>

#include "counting/automata/automata_count.hpp"
#include "counting/forecast.hpp"
#include "counting/lists/list_count.hpp"
#include "util/platform.hpp"

namespace connectk::counting {
namespace {

// Lists count a ply of so many positions within milliseconds, and of so many within seconds.
constexpr double quick_ply = 2e7;
constexpr double affordable_ply = 2e10;

// Lists fill so much memory within a second, which is worth it before a board is refused.
constexpr std::uint64_t trial_memory = 128 << 20;

int last_ply_under(double positions, Shape shape) {
  int ply = 0;
  while (ply < shape.cells() && most_positions(shape.width(), ply + 1) < positions) ++ply;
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
    if (options_.method == Method::lists) return by_lists(options_.plies, options_.memory);
    if (options_.method == Method::automatic) {
      // A few plies need no forecast. Of more, the first give something to read at once.
      const bool are_few = options_.plies <= last_ply_under(affordable_ply, shape_);
      const int first = are_few ? options_.plies : last_ply_under(quick_ply, shape_);
      const CountEnd end = by_lists(first, options_.memory);
      const bool is_over = known_ < first || first == options_.plies;
      if (end == CountEnd::stopped || (end == CountEnd::finished && is_over)) return end;
    }
    const auto count = [&](Budget& budget) {
      for (const PlyCount& ply : plies_by_automata(shape_, options_, budget)) report(ply);
    };
    return by_best_method(true, count);
  }

  CountEnd totals(Totals& totals) {
    totals = {};
    options_.on_ply = [&](const PlyCount& ply) { totals.add(ply); };
    if (options_.method == Method::lists || options_.plies < shape_.cells()) return plies();
    const auto count = [&](Budget& budget) {
      totals = totals_by_automata(shape_, options_, budget);
    };
    gives_up_ = true;
    return by_best_method(false, count);
  }

 private:
  void report(const PlyCount& count) {
    if (count.ply <= known_) return;
    known_ = count.ply;
    options_.on_ply(count);
  }

  CountEnd by_lists(int plies, std::uint64_t memory) {
    CountOptions options = options_;
    options.plies = plies;
    options.memory = memory;
    options.on_ply = [this](const PlyCount& count) { report(count); };
    return count_by_lists(shape_, options);
  }

  // `work` counts by automata.
  template <class Work>
  CountEnd by_best_method(bool by_ply, Work work) try {
    if (options_.method == Method::automata) {
      return attempt(work) ? CountEnd::finished : CountEnd::out_of_memory;
    }
    const Forecast forecast(shape_, options_, by_ply);
    const double automata = forecast.bytes(Method::automata, shape_.height());
    const double lists = forecast.bytes(Method::lists, shape_.height());
    // A forecast may be too high by half.
    const double most = 1.5 * static_cast<double>(options_.memory);
    if (automata <= std::min(lists, most) && attempt(work)) return CountEnd::finished;

    const std::uint64_t memory =
        lists <= most ? options_.memory : std::min(options_.memory, trial_memory);
    const CountEnd end = by_lists(options_.plies, memory);
    if (end != CountEnd::out_of_memory) return end;
    if (options_.on_shortfall) options_.on_shortfall(shortfall(forecast));
    return gives_up_ || memory == options_.memory ? end : by_lists(options_.plies, options_.memory);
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
    while (height > 0 && 2 * forecast.least_bytes(height) > memory) --height;
    return {needed > memory ? needed : 0, height};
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
