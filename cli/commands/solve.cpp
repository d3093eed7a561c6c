// connectk solve: exact scores of one position, a batch, or the boards in a range.
#include <algorithm>
#include <filesystem>
#include <system_error>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <connectk/solver.hpp>

#include "analysis/solve_queue.hpp"
#include "cli/interrupt.hpp"
#include "cli/options/arguments.hpp"
#include "cli/options/remedies.hpp"
#include "cli/options/solver_flags.hpp"
#include "cli/output/console.hpp"
#include "cli/output/solution_text.hpp"
#include "core/notation/position_reader.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

// What a drawing's columns may cost when nobody asked for them.
constexpr std::chrono::nanoseconds time_for_columns = std::chrono::seconds(2);

enum class Layout : std::uint8_t { plain, json, drawing, table };

struct Tally {
  std::int64_t answered = 0;
  std::int64_t unknown = 0;
  std::int64_t wrong = 0;
  std::int64_t refused = 0;
};

Solution solve_with_quick_columns(Solver& solver, const Game& game, SolveOptions options) {
  Solution solution = solver.solve(game, options);
  if (!proven_value(solution.bounds, options.weak)) return solution;
  const auto spent = std::chrono::duration_cast<std::chrono::nanoseconds>(solution.time);
  options.time_limit = options.time_limit ? std::min(*options.time_limit - spent, time_for_columns)
                                          : time_for_columns;
  options.pv = false;
  const Solution each = solver.solve_each_move(game, options);
  return {solution.bounds, each.columns, solution.nodes + each.nodes, solution.time + each.time,
          solution.pv};
}

SolverOptions own_solver_options(const Arguments& arguments) {
  SolverOptions options = solver_options(arguments);
  options.journal = arguments.parsed("journal", parse_folder).value_or("");
  options.plain_ordering = arguments.has("plain-ordering");
  return options;
}

// Whether the claim could be what --weak prints for this answer.
bool holds_as_outcomes(const Answer& answer, const Claim& claim) {
  const auto is_sign = [](std::optional<int> value) { return std::abs(value.value_or(0)) <= 1; };
  return is_sign(claim.score) && std::ranges::all_of(claim.columns, is_sign) &&
         disagreements({answer.game, answer.solution, true}, claim).empty();
}

// The questions on one board. The tally is safe to read once finish() has returned.
class Batch {
 public:
  Batch(const Arguments& arguments, Shape shape, Layout layout, Tally& tally, std::stop_token stop)
      : weak_(arguments.has("weak")),
        each_move_(arguments.has("each-move")),
        pv_(arguments.has("pv")),
        checking_(arguments.has("check")),
        journaled_(arguments.has("journal")),
        layout_(layout),
        reading_{shape, arguments.first_column(), checking_ ? Values::always : Values::maybe,
                 arguments.format()},
        tally_(tally),
        solver_(shape, own_solver_options(arguments)),
        queue_(queue_options(arguments, std::move(stop))) {
    if (journaled_)
      report_damage(*solver::Journal::open(own_solver_options(arguments).journal, shape));
  }

  void ask_each(const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      std::string place = "position " + quoted(text);
      if (layout_ == Layout::table) place += " on " + describe(reading_.shape);
      std::optional<Entry> entry;
      try {
        entry = read_entry(text, reading_);
      } catch (const Error& error) {
        std::error_code ignored;
        const bool is_file = std::filesystem::is_regular_file(text, ignored);
        refuse((is_file ? Error("this is a file's name; put --file before it") : error).at(place));
      }
      if (entry) ask(std::move(*entry), place);
    }
  }

  void ask_file(const std::optional<std::string>& path) {
    LineReader lines(path, queue_.token());
    PositionReader reader(lines, reading_, [this](const Error& note) {
      queue_.add_message([this, message = with_flags(note)] { say(message); });
    });
    while (!queue_.token().stop_requested()) {
      std::optional<Entry> entry;
      try {
        entry = reader.next();
      } catch (const Error& error) {
        if (error.kind() != Error::Kind::bad_input) throw;
        refuse(error);
        continue;
      }
      if (!entry) return;
      ask(std::move(*entry), reader.place());
    }
  }

  void finish() { queue_.finish(); }

 private:
  SolveOptions queue_options(const Arguments& arguments, std::stop_token stop) {
    return {.weak = weak_,
            .time_limit = arguments.parsed(give_up_option.name, parse_duration),
            .stop = std::move(stop),
            .on_progress = [this](const Solution& now) { show_progress(now); },
            .threads = solver_options(arguments).threads,
            .pv = pv_};
  }

  void show_progress(const Solution& now) {
    const std::string text = progress_text(now) + searching_text(now, reading_.shape);
    progress_.show(text);
    if (journaled_) progress_.log(text);
  }

  void ask(Entry entry, const std::string& place) {
    if (checking_ && entry.claim.empty()) {
      refuse(Error("--check needs the expected score after the position, as in 4453 -2, or in a "
                   "column named 'score'")
                 .at(place));
      return;
    }
    const bool columns = each_move_ || (checking_ && !entry.claim.columns.empty());
    // An outcome is all that a label can be checked against.
    const bool is_label = !entry.claim.score && entry.claim.columns.empty();
    const bool weak = weak_ || (checking_ && (entry.claim.weak || is_label));
    const auto solve = [=, this, game = entry.game](SolveOptions options) {
      options.weak = weak;
      if (columns) return solver_.solve_each_move(game, options);
      if (layout_ == Layout::drawing) return solve_with_quick_columns(solver_, game, options);
      return solver_.solve(game, options);
    };
    queue_.add(solve, [=, this, entry = std::move(entry)](const Solution& solution) {
      deliver(entry, {entry.game, solution, weak, pv_}, columns, place);
    });
  }

  void refuse(const Error& error) {
    queue_.add_message([this, message = with_flags(error)] {
      say(message);
      ++tally_.refused;
    });
  }

  void say(const std::string& message) {
    progress_.clear();
    report(message);
  }

  void deliver(const Entry& entry, const Answer& answer, bool columns, const std::string& place) {
    const auto unproven = [&](const std::optional<Bounds>& bounds) {
      return bounds && !proven_value(*bounds, answer.weak);
    };
    const bool unknown = unproven(answer.solution.bounds) || (pv_ && !answer.solution.pv) ||
                         (columns && std::ranges::any_of(answer.solution.columns, unproven));
    const std::vector<std::string> faults =
        checking_ ? disagreements(answer, entry.claim) : std::vector<std::string>();
    ++tally_.answered;
    if (!faults.empty()) {
      ++tally_.wrong;
    } else if (unknown) {
      ++tally_.unknown;
    } else if (checking_) {
      progress_.show("checked " + counted(tally_.answered, "position"));
      return;
    }
    progress_.clear();
    if (!checking_ || layout_ == Layout::json) {
      print_line(text_of(answer));
      if (layout_ == Layout::plain && !proven_value(answer.solution.bounds, weak_)) {
        report(fmt::format("{}: stopped at {}", place, progress_text(answer.solution)));
      }
    } else if (faults.empty()) {
      print_line(fmt::format("{}: {}, so it is not checked", place, plain_answer(answer)));
    } else {
      print_line(fmt::format(
          "{}: {}, but {}{}", place, plain_answer(answer), fmt::join(faults, "; "),
          holds_as_outcomes(answer, entry.claim) ? "; if those are outcomes, add --weak" : ""));
    }
    flush_output();
  }

  std::string text_of(const Answer& answer) const {
    if (layout_ == Layout::json) return json_answer(answer);
    if (layout_ == Layout::table) return table_row(answer);
    return layout_ == Layout::drawing ? answer_for_people(answer) : plain_answer(answer);
  }

  bool weak_;
  bool each_move_;
  bool pv_;
  bool checking_;
  bool journaled_;
  Layout layout_;
  ReadOptions reading_;
  Tally& tally_;
  Solver solver_;
  ProgressLine progress_;
  analysis::SolveQueue queue_;
};

void solve_board(const Arguments& arguments, Shape shape, Tally& tally,
                 const Interrupt& interrupt) {
  Layout layout = output_is_terminal() && !arguments.has("check") ? Layout::drawing : Layout::plain;
  if (arguments.has("json")) layout = Layout::json;
  Batch batch(arguments, shape, layout, tally, interrupt.token());
  batch.ask_each(arguments.operands());
  if (arguments.operands().empty()) {
    if (!arguments.has("file") && input_is_terminal()) {
      report("type one position a line, such as 4453 or start, or paste a grid; Ctrl-D ends");
    }
    batch.ask_file(arguments.text("file"));
  }
  batch.finish();
}

// One solver is alive at a time, so that --memory holds for the whole run.
void solve_boards(const Arguments& arguments, const std::vector<Shape>& shapes, Tally& tally,
                  const Interrupt& interrupt) {
  for (const std::string_view name : {"file", "check", "book", "journal"}) {
    if (arguments.has(name)) throw Error(flag_of(name) + " needs one board and one k, not ranges");
  }
  std::vector<std::string> positions = arguments.operands();
  if (positions.empty()) positions.emplace_back("start");
  const Layout layout = arguments.has("json") ? Layout::json : Layout::table;
  for (const Shape shape : shapes) {
    if (interrupt.happened()) return;
    Batch batch(arguments, shape, layout, tally, interrupt.token());
    if (layout == Layout::table && shape == shapes.front()) {
      print_line(table_heading(arguments.has("each-move")));
    }
    batch.ask_each(positions);
    batch.finish();
  }
}

Status run(const Arguments& arguments) {
  if (arguments.has("file") && !arguments.operands().empty()) {
    throw Error("give positions as arguments or in --file, not both");
  }
  arguments.refuse_together("pv", "check");
  const std::vector<Shape> shapes = arguments.shapes();
  const Interrupt interrupt;
  Tally tally;
  if (arguments.has_ranges()) {
    solve_boards(arguments, shapes, tally, interrupt);
  } else {
    solve_board(arguments, shapes.front(), tally, interrupt);
  }
  if (arguments.has("check")) {
    report(fmt::format("checked {}: {} disagree, {} unknown", counted(tally.answered, "position"),
                       with_commas(tally.wrong), with_commas(tally.unknown)));
  }
  if (interrupt.happened() && arguments.has("journal")) {
    report("stopped; the same command goes on from the journal");
  }
  if (interrupt.happened()) return Status::interrupted;
  if (tally.refused > 0) return Status::bad_input;
  if (arguments.has("check") && tally.answered == 0) throw Error("there was no position to check");
  return tally.wrong + tally.unknown > 0 ? Status::failed : Status::done;
}

}  // namespace

extern Command solve_command() {
  return {
      .name = "solve",
      .topic = Topic::solving,
      .summary = "find who wins a position with perfect play, and how soon",
      .details =
          "Gives each position's exact score for the side to move: 0 is a draw, and the sooner the "
          "win, the higher the score. A position is the columns played so far, counted from 1 "
          "(4453, 10,4,12 or start), or letters, a link, a FEN, a drawn or printed board, JSON or "
          "a "
          "UCI row. Without any, it reads them from standard input. For ranges of boards or k, it "
          "prints a table of who wins each.",
      .operands = {"[POSITION...]", 0, Operands::any_number},
      .options = {boards_option,
                  ks_option,
                  {"file", "F", "read the positions from a file"},
                  {"zero-based", "", "the input counts columns from 0"},
                  format_option,
                  {"weak", "", "find only the outcome: 1 win, 0 draw, -1 loss"},
                  {"each-move", "", "score every column too"},
                  {"pv", "", "give best play to the end of the game"},
                  {"journal", "DIR", "keep what is proven in this folder, and go on from it"},
                  {"plain-ordering", "", "order moves with no network, for a second opinion"},
                  {"check", "", "read positions with their values, and report the disagreements"},
                  threads_option,
                  memory_option,
                  give_up_option,
                  book_option,
                  no_book_option,
                  json_option},
      .examples = {"solve 4453 --each-move", "solve 7/7/7/7/3y3/2yrr2", "solve --board 5x5 start",
                   "solve --board 4..6x4..5 -k 3..4", "solve --check --file scored.txt",
                   "solve --board 6x6 --journal 6x6 --pv start"},
      .run = run,
  };
}

}  // namespace connectk::cli
