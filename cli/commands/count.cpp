// connectk count: the positions or move sequences of each ply, on one board or a range of them.
#include "counting/position_count.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "cli/interrupt.hpp"
#include "cli/options/arguments.hpp"
#include "cli/options/solver_flags.hpp"
#include "cli/output/console.hpp"
#include "core/shape_json.hpp"
#include "util/platform.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

using counting::CountEnd;
using counting::CountOptions;
using counting::PlyCount;

enum class Layout : std::uint8_t { json, row_a_ply, row_a_board };

// Rows are printed as they are known, so the columns' widths are fixed.
constexpr std::string_view ply_row = "{:>5}  {:>25}  {:>25}";
constexpr std::string_view board_row = "{:>7}  {:>4}  {:>3}  {:>6}  {:>25}  {:>19}{}";

std::string_view noun_of(const CountOptions& options) {
  return options.sequences ? "sequences" : "positions";
}

// The positions' pages are reserved at once, so the program and its threads must be left some.
std::uint64_t most_memory() {
  const std::uint64_t machine = available_memory();
  return machine - std::min<std::uint64_t>(machine / 2, 256 << 20);
}

CountOptions count_options(const Arguments& arguments) {
  const SolverOptions given = solver_options(arguments);
  return {
      .sequences = arguments.has("sequences"),
      .plies =
          arguments.integer("plies", 0, std::numeric_limits<int>::max()).value_or(Shape::max_bits),
      .memory = given.memory > 0 ? std::min(given.memory, most_memory()) : available_memory() / 4,
      .threads = solver_options(arguments).threads};
}

// The plies so far, added up.
class Total {
 public:
  void add(const PlyCount& count) {
    sum_.ply = count.ply;
    fits_ = fits_ && count.reached <= std::numeric_limits<std::int64_t>::max() - sum_.reached;
    if (!fits_) return;
    sum_.reached += count.reached;
    sum_.wins += count.wins;
  }

  int last_ply() const { return sum_.ply; }
  std::string reached() const { return fits_ ? with_commas(sum_.reached) : "too many"; }
  std::string wins() const { return fits_ ? with_commas(sum_.wins) : "-"; }

 private:
  PlyCount sum_;
  bool fits_ = true;
};

void print_ply(Shape shape, const PlyCount& count, std::string_view noun, Layout layout) {
  if (layout == Layout::row_a_ply) {
    print_line(
        fmt::format(ply_row, count.ply, with_commas(count.reached), with_commas(count.wins)));
  } else {
    JsonObject object;
    object.add_all(shape_json(shape));
    print_line(
        object.add("ply", count.ply).add(noun, count.reached).add("wins", count.wins).text());
  }
  flush_output();
}

void print_total(Shape shape, const Total& total, bool finished, Layout layout) {
  if (layout == Layout::row_a_board) {
    print_line(fmt::format(board_row, shape.width(), shape.height(), shape.k(), total.last_ply(),
                           total.reached(), total.wins(), finished ? "" : "  unfinished"));
  } else if (layout == Layout::row_a_ply && finished) {
    print_line(styled(fmt::format(ply_row, "total", total.reached(), total.wins()), Style::bold));
  }
  flush_output();
}

std::string why_unfinished(CountEnd end, int last_ply, std::uint64_t memory) {
  const int next = last_ply + 1;
  if (end == CountEnd::stopped) return fmt::format("interrupted during ply {}", next);
  if (end == CountEnd::too_many) {
    return fmt::format("ply {} has too many sequences to count in 63 bits; stop at --plies {}",
                       next, last_ply);
  }
  return fmt::format(
      "ply {} will not fit in {} of memory{} stop at --plies {}", next, format_size(memory),
      memory < most_memory() ? "; raise --memory, or" : ", and no more is to be had;", last_ply);
}

CountEnd count_board(Shape shape, CountOptions options, Layout layout) {
  ProgressLine progress;
  Total total;
  options.on_progress = [&, board = describe(shape)](int ply, double share_done) {
    progress.show(fmt::format("{}: ply {}, {:.0f}%", board, ply, 100 * share_done));
  };
  options.on_ply = [&](const PlyCount& count) {
    total.add(count);
    if (layout == Layout::row_a_board) return;
    progress.clear();
    print_ply(shape, count, noun_of(options), layout);
  };
  const CountEnd end = counting::count_plies(shape, options);
  progress.clear();
  print_total(shape, total, end == CountEnd::finished, layout);
  if (end != CountEnd::finished) {
    report(fmt::format("{}: {}", describe(shape),
                       why_unfinished(end, total.last_ply(), options.memory)));
  }
  return end;
}

Status run(const Arguments& arguments) {
  const std::vector<Shape> shapes = arguments.shapes();
  CountOptions options = count_options(arguments);
  const Interrupt interrupt;
  options.stop = interrupt.token();

  Layout layout = arguments.has_ranges() ? Layout::row_a_board : Layout::row_a_ply;
  if (arguments.has("json")) layout = Layout::json;
  if (layout == Layout::row_a_ply) {
    print_line(describe(shapes.front()));
    print_line(styled(fmt::format(ply_row, "ply", noun_of(options), "wins"), Style::bold));
  } else if (layout == Layout::row_a_board) {
    print_line(styled(
        fmt::format(board_row, "columns", "rows", "k", "to ply", noun_of(options), "wins", ""),
        Style::bold));
  }

  Status status = Status::done;
  for (const Shape shape : shapes) {
    const CountEnd end = count_board(shape, options, layout);
    if (interrupt.happened()) return Status::interrupted;
    if (end != CountEnd::finished) status = Status::failed;
  }
  return status;
}

}  // namespace

extern Command count_command() {
  return {
      .name = "count",
      .topic = Topic::research,
      .summary = "count the positions or move sequences that play can reach",
      .details =
          "Counts the positions that legal play reaches after each number of moves (plies), and "
          "how many of them are won games. A won game goes no further, and mirror images count "
          "apart. Each ply is printed as soon as it is known, until the games end or the next ply "
          "will not fit in memory. For ranges of boards or k, it prints a table of each one's "
          "totals.",
      .options = {boards_option,
                  ks_option,
                  {"plies", "N", "stop after this many moves (default: at the end of the game)"},
                  {"sequences", "", "count move sequences instead of positions"},
                  threads_option,
                  memory_option,
                  json_option},
      .examples = {"count --plies 16", "count --sequences --plies 10", "count --board 5x5",
                   "count --board 3..5x3..5 -k 3..4", "count --memory 1G --json"},
      .run = run,
  };
}

}  // namespace connectk::cli
