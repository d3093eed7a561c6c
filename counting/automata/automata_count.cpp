#include "counting/automata/automata_count.hpp"

#include <algorithm>
#include <optional>

#include "counting/automata/line_automaton.hpp"
#include "counting/automata/order_automaton.hpp"
#include "counting/automata/walk.hpp"
#include "util/parallel.hpp"

namespace connectk::counting {
namespace {

std::map<StateId, Count> count_by_verdict(Shape shape, std::optional<int> plies,
                                          const CountOptions& options, Budget& budget) {
  const auto progress = [&](std::string_view stage) -> OnLevel {
    return [&, stage](int cells) {
      if (options.on_progress)
        options.on_progress(stage, static_cast<double>(cells) / shape.cells());
    };
  };
  const int threads = threads_or_all(options.threads);
  Automaton lines;
  Automaton order;
  run_jobs(2, threads, budget.stop(), [&](int worker, std::int64_t job) {
    const OnLevel on_level = worker == 0 ? progress("step 1 of 2") : OnLevel();
    if (job == 0) {
      lines = line_automaton(shape, budget, on_level);
    } else {
      order = order_automaton(shape, budget, on_level);
      if (plies) order = by_ply(order, *plies, budget, on_level);
    }
  });
  budget.check();
  // A column can be filled in fewer than 2^(height + 1) ways.
  const int bits = shape.width() * (shape.height() + 1);
  return count_accepted(std::move(lines), order, bits, threads, budget, progress("step 2 of 2"));
}

}  // namespace

Totals totals_by_automata(Shape shape, const CountOptions& options, Budget& budget) {
  std::map<StateId, Count> counts = count_by_verdict(shape, std::nullopt, options, budget);
  return {counts[first_to_move] + counts[second_to_move] + counts[first_won] + counts[second_won],
          counts[first_won], counts[second_won]};
}

std::vector<PlyCount> plies_by_automata(Shape shape, const CountOptions& options, Budget& budget) {
  const int last = std::min(options.plies, shape.cells());
  std::vector<PlyCount> plies;
  for (const auto& [verdict, boards] : count_by_verdict(shape, last, options, budget)) {
    const auto ply = static_cast<int>(verdict - 1) / endings;
    if (ply == std::ssize(plies)) plies.push_back({ply, 0, 0});
    plies.at(ply).reached += boards;
    if (static_cast<int>(verdict) - endings * ply >= first_won) plies[ply].wins += boards;
  }
  return plies;
}

}  // namespace connectk::counting
