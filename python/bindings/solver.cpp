// Exact scores, of one position or of a batch.
#include "analysis/dataset_arrays.hpp"
#include "analysis/solve_queue.hpp"
#include "python/bindings/module.hpp"

namespace connectk::python {
namespace {

struct BoundSolver {
  explicit BoundSolver(const nb::dict& values)
      : threads(Settings(values).threads()),
        solver(Settings(values).shape(), Settings(values).solver()) {}

  Solution solve(const Game& game, bool each_move, const SolveOptions& options) {
    return each_move ? solver.solve_each_move(game, options) : solver.solve(game, options);
  }

  int threads;
  Solver solver;
};

// What is proven of each row, and of each of its columns if they were asked for.
class ScoreArrays {
 public:
  ScoreArrays(std::size_t rows, std::size_t width)
      : width_(width),
        scores_(new_array<std::int16_t>({rows})),
        outcomes_(new_array<std::int16_t>({rows})),
        columns_(new_array<std::int16_t>({rows, width})),
        column_outcomes_(new_array<std::int16_t>({rows, width})) {}

  void set(std::size_t row, const Solution& solution) {
    put(solution.bounds, scores_.data()[row], outcomes_.data()[row]);
    for (std::size_t column = 0; column < width_; ++column) {
      const std::size_t at = row * width_ + column;
      put(solution.columns[column], columns_.data()[at], column_outcomes_.data()[at]);
    }
    nodes_ += solution.nodes;
  }

  nb::tuple to_tuple() const {
    return nb::make_tuple(scores_, outcomes_, columns_, column_outcomes_, nodes_);
  }

 private:
  static void put(std::optional<Bounds> bounds, std::int16_t& score, std::int16_t& outcome) {
    score = outcome = analysis::no_score;
    if (!bounds) return;
    if (bounds->score()) score = static_cast<std::int16_t>(bounds->lower.value());
    if (bounds->outcome()) outcome = static_cast<std::int16_t>(bounds->lower.outcome());
  }

  std::size_t width_;
  Array<std::int16_t> scores_;
  Array<std::int16_t> outcomes_;
  Array<std::int16_t> columns_;
  Array<std::int16_t> column_outcomes_;
  std::uint64_t nodes_ = 0;
};

SolveOptions options_of(const Settings& settings, const LongCall& call) {
  return {.weak = settings.flag("weak"),
          .time_limit = settings.duration("time_limit"),
          .stop = call.token()};
}

std::optional<int> score_of(std::optional<Bounds> bounds) {
  return bounds && bounds->score() ? std::optional(bounds->lower.value()) : std::nullopt;
}

nb::tuple solve_one(BoundSolver& bound, const nb::dict& values) {
  const Settings settings(values);
  const Game game = to_game(settings["position"], bound.solver.shape());
  const bool each_move = settings.flag("each_move");
  LongCall call(settings["progress"]);
  SolveOptions options = options_of(settings, call);
  options.pv = settings.flag("pv");
  options.on_progress = [&](const Solution& so_far) {
    call.report(static_cast<std::int64_t>(so_far.nodes), 0);
    call.poll();
  };
  Solution solution;
  call.run_here([&] { solution = bound.solve(game, each_move, options); });

  const Bounds bounds = solution.bounds;
  std::vector<std::optional<int>> columns(solution.columns.size());
  std::ranges::transform(solution.columns, columns.begin(), score_of);
  const auto outcome =
      bounds.outcome() ? std::optional(name_of(bounds.lower.outcome())) : std::nullopt;
  std::optional<std::vector<int>> pv;
  if (solution.pv) {
    std::ranges::transform(*solution.pv, std::back_inserter(pv.emplace()), &Column::index);
  }
  return nb::make_tuple(score_of(bounds), outcome, bounds.lower.value(), bounds.upper.value(),
                        each_move ? nb::cast(columns) : nb::none(), solution.nodes,
                        solution.time.count(), pv);
}

nb::tuple solve_many(BoundSolver& bound, nb::handle given, const nb::dict& values) {
  const Settings settings(values);
  const Shape shape = bound.solver.shape();
  Positions positions(given, {shape, array_layout(settings.text("layout"))});
  const bool each_move = settings.flag("each_move");
  ScoreArrays arrays(positions.size(), each_move ? shape.width() : 0);
  LongCall call(settings["progress"]);
  SolveOptions options = options_of(settings, call);
  options.threads = bound.threads;
  options.on_progress = [](const Solution&) {};
  call.run([&] {
    positions.check(/*must_be_open=*/false, call.token());
    analysis::SolveQueue queue(options);
    for (std::size_t row = 0; row < positions.size() && !queue.token().stop_requested(); ++row) {
      queue.add(
          [&, row](const SolveOptions& each) {
            return bound.solve(positions[row], each_move, each);
          },
          [&, row](const Solution& solution) {
            arrays.set(row, solution);
            call.report(static_cast<std::int64_t>(row + 1), std::ssize(positions));
          });
    }
    queue.finish();
  });
  return arrays.to_tuple();
}

}  // namespace

void bind_solver(nb::module_& module) {
  nb::class_<BoundSolver>(module, "Solver")
      .def(nb::init<const nb::dict&>())
      .def("solve", solve_one)
      .def("solve_many", solve_many);
}

}  // namespace connectk::python
