// connectk grade: how often a bot finds the moves of perfect play.
#include <limits>

#include <fmt/core.h>

#include "analysis/grading.hpp"
#include "cli/interrupt.hpp"
#include "cli/options/arguments.hpp"
#include "cli/options/sampling_flags.hpp"
#include "cli/options/solver_flags.hpp"
#include "cli/output/console.hpp"
#include "cli/output/grade_text.hpp"
#include "cli/scorer.hpp"
#include "cli/test_suite.hpp"
#include "util/parallel.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

constexpr int default_mistakes = 5;

// Greedy games are better questions than random ones, in most of which a win lies open. But on a
// large board they end long before the solver can score them.
std::string_view default_source(Shape shape) { return shape.cells() <= 64 ? "greedy" : "random"; }

// One for each thread. They are loaded before the solver's work, which a failure would waste.
std::vector<analysis::Bot> load_bots(const analysis::BotEntry& entry, Shape shape, int threads,
                                     const AgentRegistry& registry, const std::stop_token& stop) {
  std::vector<analysis::Bot> bots;
  bots.reserve(threads);
  for (int index = 0; index < threads; ++index) bots.emplace_back(entry, shape, registry, stop);
  try {
    bots.front().load();
    run_jobs(threads, threads, stop, [&](int /*worker*/, std::int64_t index) {
      try {
        bots[index].load();
      } catch (const Error& error) {
        throw error.at("only one copy of the bot would start, so try --threads 1");
      }
    });
  } catch (const Error&) {
    if (!stop.stop_requested()) throw;
  }
  return bots;
}

Status run(const Arguments& arguments) {
  for (const std::string_view name : {"plies", "from", "against", "noise"}) {
    arguments.refuse_together("file", name);
  }
  if (arguments.has("zero-based") && !arguments.has("file")) {
    throw Error(
        "--zero-based is for reading a file, and output always counts from 1; add --file, or leave "
        "it out");
  }
  const Shape shape = arguments.shape();
  const analysis::BotEntry entry =
      bot_entry(arguments.operands().front(), shape, arguments.parsed("move-time", parse_duration),
                analysis::AdaptiveLimit::longest);
  const analysis::Sampling sampling = sampling_of(arguments, default_source(shape), std::nullopt);
  const int mistakes =
      arguments.integer("mistakes", 0, std::numeric_limits<int>::max()).value_or(default_mistakes);

  const Interrupt interrupt;
  const AgentRegistry registry;
  std::vector<analysis::Bot> bots =
      load_bots(entry, shape, thread_count(arguments), registry, interrupt.token());
  const std::optional<std::string> file = arguments.text("file");
  const TestSuite suite = file ? read_suite(*file, arguments, interrupt.token())
                               : generate_suite(sampling, arguments, interrupt.token());
  if (interrupt.happened()) return Status::interrupted;

  ProgressLine progress;
  const std::vector<analysis::Reply> replies = analysis::ask_bots(
      bots, suite.positions, sampling.seed, interrupt.token(),
      [&](std::int64_t done) { progress.show_bar(done, std::ssize(suite.positions), "graded"); });
  progress.clear();

  const GradeReport graded{.agent = entry.name,
                           .shape = shape,
                           .move_time = bots.front().move_time(),
                           .source = suite.source,
                           .positions = suite.positions,
                           .replies = replies,
                           .grade = analysis::grade_of(suite.positions, replies, suite.unknown),
                           .mistakes_shown = static_cast<std::size_t>(mistakes)};
  print(arguments.has("json") ? grade_json(graded) + '\n' : grade_text(graded));
  if (interrupt.happened()) {
    report(fmt::format("stopped after {} of {}", with_commas(graded.grade.whole.all.positions),
                       counted(std::ssize(suite.positions), "position")));
    return Status::interrupted;
  }
  if (suite.bad_lines > 0) return Status::bad_input;
  return suite.positions.empty() ? Status::failed : Status::done;
}

}  // namespace

extern Command grade_command() {
  return {
      .name = "grade",
      .topic = Topic::research,
      .summary = "measure a bot against perfect play, and list its worst mistakes",
      .details =
          "Asks the bot for its move in solved positions. A good move keeps the outcome, and a "
          "perfect one has the best score. The positions are generated from a seed, or read from "
          "a file in any form that 'solve' takes; scores of columns in the file are used as they "
          "are. AGENT is TYPE, TYPE:key=value,... or a Kaggle .py file; see 'connectk agents'.",
      .operands = {"AGENT", 1, 1},
      .options = with_sampling_options(
          {{"file", "F", "read the positions from a file, or from standard input with -"},
           {"zero-based", "", "the file counts columns from 0"},
           {"move-time", "T", "the bot's time for a move (default: no clock if it needs none)"},
           {"positions", "N", "how many to take (default 500, or all of a file)"},
           {"mistakes", "N", "how many of the worst to list (default 5)"}},
          "whose games to use (default greedy; random over 64 cells)"),
      .examples = {"grade alphabeta:depth=6", "grade my_bot.py --file test.jsonl --move-time 100ms",
                   "grade mcts --board 9x7 -k 5 --plies 40..60"},
      .run = run,
  };
}

}  // namespace connectk::cli
