// connectk solve: exact scores, one position or a batch.
#include <algorithm>

#include <fmt/core.h>

#include <connectk/notation.hpp>
#include <connectk/solver.hpp>

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "cli/interrupt.hpp"
#include "cli/line_reader.hpp"
#include "cli/solution_text.hpp"
#include "cli/solver_flags.hpp"
#include "core/quantities.hpp"
#include "core/text.hpp"

namespace connectk::cli {
namespace {

struct Question {
  Game game;
  std::optional<int> expected;
};

Question parse_question(std::string_view text, Shape shape) {
  const std::size_t gap = text.find_last_of(" \t");
  if (gap == std::string_view::npos || trimmed(text.substr(0, gap)).ends_with(',')) {
    return {parse_moves(text, shape), std::nullopt};
  }
  Game game = parse_moves(text.substr(0, gap), shape);
  try {
    const int most = (shape.cells() + 1) / 2;
    return {std::move(game), parse_integer(text.substr(gap + 1), -most, most)};
  } catch (const Error& error) {
    throw error.at("the score after the position");
  }
}

class Batch {
 public:
  Batch(const Arguments& arguments, std::stop_token stop)
      : arguments_(arguments),
        solver_(arguments.shape(), solver_options(arguments)),
        options_{arguments.has("weak"), arguments.parsed("time-limit", parse_duration),
                 std::move(stop),
                 [this](const Solution& so_far) { progress_.show(progress_text(so_far)); }} {}

  void answer(std::string_view text, const std::string& place) {
    std::optional<Question> question;
    try {
      question = parse_question(text, solver_.shape());
      if (arguments_.has("check") && !question->expected) {
        throw Error("--check needs the expected score after the position");
      }
    } catch (const Error& error) {
      refuse(error.at(place));
      return;
    }
    const Game& game = question->game;
    const Solution solution = arguments_.has("each-move") ? solver_.solve_each_move(game, options_)
                                                          : solver_.solve(game, options_);
    progress_.clear();
    ++answered_;
    const auto unproven = [&](const std::optional<Bounds>& bounds) {
      return bounds && !proven_value(*bounds, options_.weak);
    };
    if (unproven(solution.bounds) || std::ranges::any_of(solution.columns, unproven)) ++unknown_;
    if (arguments_.has("check")) {
      check(*question, solution, place);
    } else {
      show(game, solution);
    }
    flush_output();
  }

  void refuse(const Error& error) {
    report(error.what());
    ++refused_;
  }

  Status finish() const {
    if (arguments_.has("check")) {
      report(fmt::format("checked {}: {} disagree, {} unknown", counted(answered_, "position"),
                         with_commas(wrong_), with_commas(unknown_)));
    }
    if (options_.stop.stop_requested()) return Status::interrupted;
    if (refused_ > 0) return Status::bad_input;
    if (arguments_.has("check") && answered_ == 0) throw Error("there was no position to check");
    return wrong_ + unknown_ > 0 ? Status::failed : Status::done;
  }

 private:
  void show(const Game& game, const Solution& solution) const {
    if (arguments_.has("json")) {
      print_line(json_answer(game, solution, options_.weak));
    } else if (output_is_terminal()) {
      print_line(answer_for_people(game, solution, options_.weak));
    } else {
      print_line(plain_answer(game, solution, options_.weak));
    }
  }

  void check(const Question& question, const Solution& solution, const std::string& place) {
    const std::optional<int> found = proven_value(solution.bounds, options_.weak);
    const int given = question.expected.value_or(0);
    const int expected = options_.weak ? std::clamp(given, -1, 1) : given;
    if (found == expected) return;
    if (found) ++wrong_;
    if (arguments_.has("json")) {
      show(question.game, solution);
    } else {
      print_line(fmt::format("{}: {}, but {} was expected", place,
                             plain_answer(question.game, solution, options_.weak), expected));
    }
  }

  const Arguments& arguments_;
  Solver solver_;
  ProgressLine progress_;
  SolveOptions options_;
  std::int64_t answered_ = 0;
  std::int64_t unknown_ = 0;
  std::int64_t wrong_ = 0;
  std::int64_t refused_ = 0;
};

void answer_lines(LineReader& reader, Batch& batch, const Interrupt& interrupt) {
  while (!interrupt.happened()) {
    std::optional<std::string> line;
    try {
      line = reader.next();
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input) throw;
      batch.refuse(error.at(reader.place()));
      continue;
    }
    if (!line) return;
    const std::string_view text = trimmed(std::string_view(*line).substr(0, line->find('#')));
    if (!text.empty()) batch.answer(text, reader.place());
  }
}

Status run(const Arguments& arguments) {
  const std::vector<std::string>& operands = arguments.operands();
  if (arguments.has("file") && !operands.empty()) {
    throw Error("give positions as arguments or in --file, not both");
  }
  const Interrupt interrupt;
  Batch batch(arguments, interrupt.token());
  for (const std::string& operand : operands) {
    if (!interrupt.happened()) batch.answer(trimmed(operand), "position " + quoted(operand));
  }
  if (operands.empty()) {
    if (!arguments.has("file") && input_is_terminal()) {
      report("type one position a line, such as 4453 or start; Ctrl-D ends");
    }
    LineReader reader(arguments.text("file"), interrupt.token());
    answer_lines(reader, batch, interrupt);
  }
  return batch.finish();
}

}  // namespace

Command solve_command() {
  return {
      .name = "solve",
      .summary = "find who wins a position with perfect play, and how soon",
      .details =
          "Gives each position's exact score for the side to move: 0 is a draw, and the sooner the "
          "win, the higher the score. A position is the columns played so far, counted from 1: "
          "4453, 10,4,12 or start. Without any, it reads one a line from standard input.",
      .operands = {"[POSITION...]", 0, Operands::any_number},
      .options = {board_option,
                  k_option,
                  {"file", "F", "read the positions from a file"},
                  {"weak", "", "find only the outcome: 1 win, 0 draw, -1 loss"},
                  {"each-move", "", "score every column too"},
                  {"check", "", "read POSITION SCORE lines, and report the disagreements"},
                  threads_option,
                  memory_option,
                  {"time-limit", "T", "give up on a position after this long, such as 2s"},
                  json_option},
      .examples = {"solve 4453 --each-move", "solve --board 5x5 start",
                   "solve --check --file scored.txt"},
      .run = run,
  };
}

}  // namespace connectk::cli
