// connectk grade: how often a bot finds the moves of perfect play.
#include <limits>

#include <fmt/core.h>

#include "analysis/grading.hpp"
#include "analysis/test_suite.hpp"
#include "cli/interrupt.hpp"
#include "cli/options/arguments.hpp"
#include "cli/options/remedies.hpp"
#include "cli/options/sampling_flags.hpp"
#include "cli/options/solver_flags.hpp"
#include "cli/output/console.hpp"
#include "cli/output/grade_text.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

constexpr int default_mistakes = 5;

analysis::TestSuite suite_of(const Arguments& arguments, const analysis::Sampling& sampling,
                             const std::stop_token& stop) {
  const std::optional<std::string> file = arguments.text("file");
  const std::int64_t wanted = positions_wanted(arguments).value_or(
      file ? std::numeric_limits<std::int64_t>::max() : analysis::default_suite_size);
  ProgressLine line;
  const auto show = [&](std::int64_t tried, std::int64_t unknown) {
    const std::string things =
        unknown == 0 ? "solved" : fmt::format("tried, {} unknown", with_commas(unknown));
    file ? line.show(fmt::format("{} {}", with_commas(tried), things))
         : line.show_bar(tried, wanted, things);
  };
  const auto say = [&](const Error& note) {
    line.clear();
    report(with_flags(note));
  };
  const analysis::ScoringOptions scoring = scoring_of(arguments, stop);
  analysis::TestSuite suite = file ? analysis::read_suite(*file,
                                                          {sampling.shape, arguments.first_column(),
                                                           Values::maybe, arguments.format()},
                                                          wanted, scoring, {show, say})
                                   : generate_suite(sampling, wanted, scoring, {show, say});
  line.clear();
  report_sample(suite.sample, sampling);
  if (!suite.why_unknown.empty()) report(fmt::format("{}; {}", suite.why_unknown, if_unknown));
  return suite;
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
  if (arguments.format() && !arguments.has("file")) throw Error("--format needs --file");
  const Shape shape = arguments.shape();
  const analysis::BotEntry entry = analysis::bot_entry(
      arguments.operands().front(), shape, arguments.parsed("move-time", parse_duration),
      analysis::AdaptiveLimit::longest);
  const analysis::Sampling sampling =
      sampling_of(arguments, analysis::default_suite_source(shape), std::nullopt);
  const int mistakes =
      arguments.integer("mistakes", 0, std::numeric_limits<int>::max()).value_or(default_mistakes);

  const Interrupt interrupt;
  const AgentRegistry registry;
  // Before the solver's work, which a bot that does not load would waste.
  std::vector<analysis::Bot> bots =
      load_bots(entry, shape, solver_options(arguments).threads, registry, interrupt.token());
  const analysis::TestSuite suite = suite_of(arguments, sampling, interrupt.token());
  if (interrupt.happened()) return Status::interrupted;

  ProgressLine progress;
  const std::vector<analysis::Reply> replies = analysis::ask_bots(
      bots, suite.positions, sampling.seed, interrupt.token(),
      [&](std::int64_t done) { progress.show_bar(done, std::ssize(suite.positions), "graded"); });
  progress.clear();

  const analysis::GradeReport graded{
      .agent = entry.name,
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
           format_option,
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
