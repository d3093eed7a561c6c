// connectk bench: how fast positions are solved to win, draw or loss.
#include <algorithm>

#include <fmt/core.h>

#include <connectk/notation.hpp>
#include <connectk/solver.hpp>

#include "cli/interrupt.hpp"
#include "cli/options/arguments.hpp"
#include "cli/options/solver_flags.hpp"
#include "cli/output/console.hpp"
#include "core/shape_json.hpp"
#include "solver/classic/classic.hpp"
#include "util/platform.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

// Node counts depend on the size of the tables, so the default must not depend on the machine.
constexpr std::uint64_t default_memory = 256 << 20;

struct Task {
  std::string name;
  Game game;
  std::optional<Outcome> published;
};

Task task_of(std::string_view text, Shape shape, std::optional<Outcome> published = std::nullopt) {
  try {
    const Game game = parse_position(trimmed(text), shape);
    return {format_position(game), game, published};
  } catch (const Error& error) {
    throw error.at("position " + quoted(text));
  }
}

// On Connect Four, the inputs of John Tromp's Fhourstones with their outcomes.
std::vector<Task> default_tasks(Shape shape) {
  if (shape != Shape()) return {task_of("start", shape)};
  return {task_of("45461667", shape, Outcome::win), task_of("35333571", shape, Outcome::loss),
          task_of("13333111", shape, Outcome::draw), task_of("start", shape, Outcome::win)};
}

std::vector<Task> tasks_of(const Arguments& arguments) {
  if (arguments.operands().empty()) return default_tasks(arguments.shape());
  std::vector<Task> tasks;
  for (const std::string& operand : arguments.operands()) {
    tasks.push_back(task_of(operand, arguments.shape()));
  }
  return tasks;
}

struct Method {
  bool classic;
  SolverOptions options;

  // With fresh tables, so that no position's figures depend on the ones before it.
  Solution solve(const Game& game, const SolveOptions& call) const {
    return classic ? solver::solve_classic(game, options.memory, call)
                   : Solver(game.shape(), options).solve(game, call);
  }

  std::string_view name() const { return classic ? "classic" : "tuned"; }
};

Method method_of(const Arguments& arguments) {
  Method method{arguments.has("classic"), solver_options(arguments)};
  method.options.use_book = false;
  if (!arguments.has("memory")) method.options.memory = default_memory;
  if (!arguments.has("threads")) method.options.threads = 1;
  if (method.classic && method.options.threads > 1) {
    throw Error("--classic runs on one thread; leave out --threads, or --classic");
  }
  // Its table is cleared in full at the start, where the tuned search's grow only as needed.
  if (method.classic && method.options.memory > available_memory()) {
    throw Error(fmt::format("--classic needs all of its {}, but there is only {}; lower --memory",
                            format_size(method.options.memory), format_size(available_memory())));
  }
  return method;
}

std::string_view outcome_text(const Solution& solution) {
  const std::optional<Outcome> outcome = solution.bounds.outcome();
  return outcome ? name_of(*outcome) : "unknown";
}

double kpos_per_second(const Solution& solution) {
  const double seconds = solution.time.count();
  return seconds > 0 ? static_cast<double>(solution.nodes) / seconds / 1000 : 0;
}

std::string nodes_text(const Solution& solution) {
  return with_commas(static_cast<std::int64_t>(solution.nodes));
}

std::string speed_text(const Solution& solution) {
  return with_commas(static_cast<std::int64_t>(kpos_per_second(solution)));
}

std::string json_text(const Task& task, const Method& method, const Solution& solution) {
  const Shape shape = task.game.shape();
  return JsonObject()
      .add_all(shape_json(shape))
      .add("position", task.name)
      .add("outcome", outcome_text(solution))
      .add("nodes", solution.nodes)
      .add("seconds", solution.time.count())
      .add("kpos_per_second", kpos_per_second(solution))
      .add("search", method.name())
      .add("threads", method.options.threads)
      .add("memory", method.options.memory)
      .text();
}

// Prints each row as soon as it is known, so its widths are settled before the first.
class RowPrinter {
 public:
  RowPrinter(const std::vector<Task>& tasks, const Method& method) {
    for (const Task& task : tasks) name_width_ = std::max(name_width_, task.name.size());
    print_line(fmt::format(
        "{}: {} search, {}, {} of tables\n", describe(tasks.front().game.shape()), method.name(),
        counted(method.options.threads, "thread"), format_size(method.options.memory)));
    print_line(styled(row("position", "outcome", "nodes", "seconds", "Kpos/s"), Style::bold));
  }

  void add(std::string_view name, std::string_view outcome, const Solution& effort) const {
    print_line(row(name, outcome, nodes_text(effort), fmt::format("{:.3f}", effort.time.count()),
                   speed_text(effort)));
  }

 private:
  std::string row(std::string_view name, std::string_view outcome, std::string_view nodes,
                  std::string_view seconds, std::string_view speed) const {
    return fmt::format("{:{}}  {:7}  {:>15}  {:>9}  {:>7}", name, name_width_, outcome, nodes,
                       seconds, speed);
  }

  std::size_t name_width_ = std::string_view("position").size();
};

Solution solve_with_progress(const Task& task, const Method& method, SolveOptions call) {
  ProgressLine progress;
  call.on_progress = [&](const Solution& so_far) {
    progress.show(fmt::format("{} nodes, {}, {} Kpos/s: {}", nodes_text(so_far),
                              format_duration(so_far.time), speed_text(so_far), task.name));
  };
  return method.solve(task.game, call);
}

// Whether the outcome is proven, and agrees with the published one if there is any.
bool passes(const Task& task, const Solution& solution) {
  const std::optional<Outcome> outcome = solution.bounds.outcome();
  if (!outcome || !task.published || outcome == task.published) return outcome.has_value();
  report(fmt::format("{} is known to be a {}, so this build searches wrongly", task.name,
                     name_of(*task.published)));
  return false;
}

Status run(const Arguments& arguments) {
  const Method method = method_of(arguments);
  const std::vector<Task> tasks = tasks_of(arguments);
  const Interrupt interrupt;
  const SolveOptions call{.weak = true,
                          .time_limit = arguments.parsed(give_up_option.name, parse_duration),
                          .stop = interrupt.token()};
  std::optional<RowPrinter> printer;
  if (!arguments.has("json")) printer.emplace(tasks, method);
  flush_output();

  Solution total;
  bool passed = true;
  for (const Task& task : tasks) {
    const Solution solution = solve_with_progress(task, method, call);
    if (printer) {
      printer->add(task.name, outcome_text(solution), solution);
    } else {
      print_line(json_text(task, method, solution));
    }
    flush_output();
    if (interrupt.happened()) return Status::interrupted;
    passed = passes(task, solution) && passed;
    total.nodes += solution.nodes;
    total.time += solution.time;
  }
  if (printer) printer->add("total", "", total);
  // A search that other threads joined, or that the clock cut short, would not come out the same.
  if (printer && passed && method.options.threads == 1) {
    print_line(fmt::format("\nsignature: {}", total.nodes));
  }
  return passed ? Status::done : Status::failed;
}

}  // namespace

extern Command bench_command() {
  return {
      .name = "bench",
      .topic = Topic::research,
      .summary = "time the solver, by default on the Fhourstones benchmark",
      .details =
          "Solves each position to win, draw or loss, with fresh tables and no book, and prints "
          "the nodes, the time and the thousands of positions a second. Without any position it "
          "takes Fhourstones' four inputs, or the empty board in another game. On one thread the "
          "total of nodes is a signature, which changes only when the search does.",
      .operands = {"[POSITION...]", 0, Operands::any_number},
      .options = {board_option,
                  k_option,
                  {"classic", "", "use Fhourstones' method: alpha-beta with the history heuristic"},
                  {threads_option.name, "N", "threads to use (default 1)"},
                  {memory_option.name, "SIZE", "cap on the tables (default 256M)"},
                  give_up_option,
                  json_option},
      .examples = {"bench", "bench --classic 45461667 35333571", "bench --board 6x6 --threads 2"},
      .run = run,
  };
}

}  // namespace connectk::cli
