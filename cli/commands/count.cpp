// connectk count: the positions or move sequences of each ply, on one board or a range of them.
#include "counting/position_count.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "cli/interrupt.hpp"
#include "cli/options/arguments.hpp"
#include "cli/options/solver_flags.hpp"
#include "cli/output/console.hpp"
#include "cli/output/ply_plot.hpp"
#include "cli/output/svg.hpp"
#include "core/shape_json.hpp"
#include "util/platform.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

using counting::CountEnd;
using counting::CountOptions;
using counting::PlyCount;
using counting::Totals;

// A list's pages are reserved at once, so the program and its threads must be left some.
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
      .threads = given.threads};
}

// "3G", to one or two figures.
std::string rough_size(double bytes) {
  constexpr std::string_view units = "KMGT";
  for (const char unit : units) {
    bytes /= 1024;
    if (bytes < 950)
      return fmt::format("about {:g}{}", std::stod(fmt::format("{:.2g}", bytes)), unit);
  }
  return "over 1000T";
}

std::string shortfall_text(Shape shape, const counting::Shortfall& shortfall,
                           std::uint64_t memory) {
  std::string text = fmt::format("it looks out of reach with {} of memory", format_size(memory));
  if (shortfall.bytes_needed > 0) text += ", and may need " + rough_size(shortfall.bytes_needed);
  if (shortfall.height_in_reach > 0) {
    text += fmt::format("; {}x{} should fit", shape.width(), shortfall.height_in_reach);
  }
  const auto most = static_cast<double>(most_memory());
  if (memory < most_memory() && shortfall.bytes_needed < most) text += "; try a larger --memory";
  return text;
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

// Counts one board after another. Rows are printed as they are known, so the columns' widths are
// fixed beforehand, from a bound on the counts.
class Census {
 public:
  Census(const Arguments& arguments, CountOptions options, std::span<const Shape> shapes)
      : options_(std::move(options)),
        noun_(options_.sequences ? "sequences" : "positions"),
        json_(arguments.has("json")),
        totals_only_(arguments.has("totals")),
        row_a_board_(arguments.has_ranges() || totals_only_) {
    for (const Shape shape : shapes) {
      const bool is_whole = !options_.sequences && options_.plies >= shape.cells();
      const auto digits = static_cast<int>(std::log10(2) * shape.width() * (shape.height() + 1));
      if (is_whole && shape.height() <= 6) width_ = std::max(width_, digits + digits / 3 + 1);
    }
    if (json_) return;
    if (!row_a_board_) print_line(describe(shapes.front()));
    std::string heading = ply_row("ply", noun_, "wins");
    if (row_a_board_)
      heading = board_row("columns", "rows", "k") + range_row("to ply", noun_, "wins");
    if (totals_only_)
      heading = board_row("columns", "rows", "k") + totals_row(noun_, "first wins", "second wins");
    print_line(styled(heading, Style::bold));
    flush_output();
  }

  CountEnd count(Shape shape) {
    shape_ = shape;
    plies_.clear();
    told_ = false;
    options_.on_progress = [this](std::string_view stage, double share_done) {
      progress_.show(fmt::format("{}: {}, {:.0f}%", describe(shape_), stage, 100 * share_done));
    };
    options_.on_shortfall = [this](const counting::Shortfall& shortfall) {
      tell(shortfall_text(shape_, shortfall, options_.memory));
    };
    options_.on_ply = [this](const PlyCount& count) { add(count); };
    const CountEnd end = totals_only_ ? count_totals() : count_plies();
    flush_output();
    return end;
  }

  // Of the last board.
  std::string plot() const { return plot_plies(shape_, plies_, noun_); }

 private:
  template <class Ply>
  std::string ply_row(const Ply& ply, std::string_view reached, std::string_view wins) const {
    return fmt::format("{0:>5}  {1:>{3}}  {2:>{3}}", ply, reached, wins, width_);
  }

  template <class Side>
  static std::string board_row(Side width, Side height, Side k) {
    return fmt::format("{:>7}  {:>4}  {:>3}", width, height, k);
  }

  template <class Ply>
  std::string range_row(const Ply& ply, std::string_view reached, std::string_view wins) const {
    return fmt::format("  {:>6}  {:>{}}  {:>{}}", ply, reached, width_, wins,
                       width_ > 25 ? width_ : 19);
  }

  std::string totals_row(std::string_view reached, std::string_view first,
                         std::string_view second) const {
    return fmt::format("  {0:>{3}}  {1:>{3}}  {2:>{3}}", reached, first, second,
                       width_ > 25 ? width_ : 19);
  }

  std::string board_row() const { return board_row(shape_.width(), shape_.height(), shape_.k()); }

  void tell(const std::string& news) {
    progress_.clear();
    flush_output();
    report(fmt::format("{}: {}", describe(shape_), news));
    told_ = true;
  }

  void add(const PlyCount& count) {
    plies_.push_back(count);
    if (row_a_board_ && !json_) return;
    progress_.clear();
    print_line(json_ ? shape_json(shape_)
                           .add("ply", count.ply)
                           .add(noun_, JsonDigits{count.reached.digits()})
                           .add("wins", JsonDigits{count.wins.digits()})
                           .text()
                     : ply_row(count.ply, with_commas(count.reached), with_commas(count.wins)));
    flush_output();
  }

  CountEnd count_plies() {
    const CountEnd end = counting::count_plies(shape_, options_);
    progress_.clear();
    const bool finished = end == CountEnd::finished;
    Totals totals;
    for (const PlyCount& ply : plies_) totals.add(ply);
    const std::string reached = with_commas(totals.reached);
    const std::string wins = with_commas(totals.first_wins + totals.second_wins);
    if (!json_ && row_a_board_) {
      print_line(board_row() + range_row(plies_.back().ply, reached, wins) +
                 (finished ? "" : "  unfinished"));
    } else if (!json_ && finished) {
      print_line(styled(ply_row("total", reached, wins), Style::bold));
    }
    if (!finished) tell(why_unfinished(end, plies_.back().ply, options_.memory));
    return end;
  }

  CountEnd count_totals() {
    Totals totals;
    const CountEnd end = counting::count_totals(shape_, options_, totals);
    progress_.clear();
    if (end == CountEnd::finished) {
      const auto& [reached, first, second] = totals;
      print_line(json_ ? shape_json(shape_)
                             .add(noun_, JsonDigits{reached.digits()})
                             .add("first_wins", JsonDigits{first.digits()})
                             .add("second_wins", JsonDigits{second.digits()})
                             .text()
                       : board_row() + totals_row(with_commas(reached), with_commas(first),
                                                  with_commas(second)));
    } else if (end == CountEnd::stopped) {
      tell("interrupted");
    } else if (end == CountEnd::too_many) {
      tell("a ply has too many sequences to count in 63 bits; give fewer --plies");
    } else if (!told_) {
      tell(shortfall_text(shape_, {}, options_.memory));
    }
    return end;
  }

  CountOptions options_;
  std::string_view noun_;
  bool json_;
  bool totals_only_;
  bool row_a_board_;
  int width_ = 25;
  ProgressLine progress_;

  Shape shape_;
  std::vector<PlyCount> plies_;
  bool told_ = false;
};

Status run(const Arguments& arguments) {
  arguments.refuse_together("totals", "svg");
  const std::vector<Shape> shapes = arguments.shapes();
  const std::optional<std::string> drawing = arguments.text("svg");
  if (drawing && shapes.size() > 1) {
    throw Error("--svg plots one board with one k; give no range in --board or -k");
  }
  if (drawing) svg::check_destination(*drawing);
  CountOptions options = count_options(arguments);
  const Interrupt interrupt;
  options.stop = interrupt.token();

  Census census(arguments, options, shapes);
  Status status = Status::done;
  for (const Shape shape : shapes) {
    const CountEnd end = census.count(shape);
    if (interrupt.happened()) return Status::interrupted;
    if (end != CountEnd::finished) status = Status::failed;
  }
  if (drawing) {
    svg::save(*drawing, census.plot());
    report("plotted the plies in " + printable(*drawing));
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
          "apart. Counts are exact at any size. If a board is too large for the memory, it says so "
          "early, and counts the plies that fit. For ranges of boards or k, it prints a table of "
          "each one's totals.",
      .options = {boards_option,
                  ks_option,
                  {"plies", "N", "stop after this many moves (default: at the end of the game)"},
                  {"totals", "", "give only the sums, with each player's wins, which is quicker"},
                  {"svg", "FILE", "plot the positions and wins by ply"},
                  {"sequences", "", "count move sequences instead of positions"},
                  threads_option,
                  memory_option,
                  json_option},
      .examples = {"count --totals", "count --plies 16 --svg plies.svg",
                   "count --sequences --plies 10", "count --board 5x5",
                   "count --board 3..5x3..5 -k 3..4", "count --board 6x5 --memory 1G --json"},
      .run = run,
  };
}

}  // namespace connectk::cli
