// connectk grade: how often bots find the moves of perfect play.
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

std::vector<analysis::Reply> ask_with_progress(std::span<analysis::Bot> bots,
                                               const analysis::TestSuite& suite, std::uint64_t seed,
                                               std::string_view things,
                                               const std::stop_token& stop) {
  ProgressLine progress;
  return ask_bots(bots, suite.positions, seed, stop, [&](std::int64_t done) {
    progress.show_bar(done, std::ssize(suite.positions), things);
  });
}

void print_reports(std::span<const analysis::GradeReport> reports, bool json) {
  for (std::size_t index = 0; index < reports.size(); ++index) {
    if (json) {
      print_line(grade_json(reports[index], compare_with_others(reports, index)));
    } else {
      if (index > 0) print_line();
      print(grade_text(reports[index]));
    }
  }
  if (!json && reports.size() > 1) print('\n' + comparison_text(reports));
}

void report_stop(std::span<const analysis::GradeReport> reports, std::size_t agents) {
  if (reports.empty()) return;
  const analysis::GradeReport& last = reports.back();
  report(
      fmt::format("stopped after {} of {}{}", with_commas(last.grade.whole.all.positions),
                  counted(std::ssize(last.positions), "position"),
                  agents > 1 ? fmt::format(", with agent {} of {}", reports.size(), agents) : ""));
}

void check_options(const Arguments& arguments) {
  for (const std::string_view name : {"plies", "from", "against", "noise"}) {
    arguments.refuse_together("file", name);
  }
  if (arguments.has("zero-based") && !arguments.has("file")) {
    throw Error(
        "--zero-based is for reading a file, and output always counts from 1; add --file, or leave "
        "it out");
  }
  if (arguments.format() && !arguments.has("file")) throw Error("--format needs --file");
}

Status run(const Arguments& arguments) {
  check_options(arguments);
  const Shape shape = arguments.shape();
  std::vector<analysis::BotEntry> entries;
  for (const std::string& text : arguments.operands()) {
    entries.push_back(analysis::bot_entry(text, shape,
                                          arguments.parsed("move-time", parse_duration),
                                          analysis::AdaptiveLimit::longest));
  }
  const analysis::Sampling sampling =
      sampling_of(arguments, analysis::default_suite_source(shape), std::nullopt);
  const int mistakes =
      arguments.integer("mistakes", 0, std::numeric_limits<int>::max()).value_or(default_mistakes);

  const Interrupt interrupt;
  const AgentRegistry registry;
  const auto load = [&](const analysis::BotEntry& entry) {
    return load_bots(entry, shape, solver_options(arguments).threads, registry, interrupt.token());
  };
  // Before the solver's work, which a bot that does not load would waste. Only one agent's copies
  // are alive at a time, so that none takes another's memory or cores.
  std::vector<analysis::Bot> bots;
  for (std::size_t index = entries.size(); index-- > 0;) {
    bots.clear();
    bots = load(entries[index]);
  }
  const analysis::TestSuite suite = suite_of(arguments, sampling, interrupt.token());
  if (interrupt.happened()) return Status::interrupted;

  std::vector<std::vector<analysis::Reply>> replies(entries.size());
  std::vector<analysis::GradeReport> reports;
  for (std::size_t index = 0; index < entries.size() && !interrupt.happened(); ++index) {
    if (bots.empty()) bots = load(entries[index]);
    const std::string things = entries.size() == 1 ? "graded" : "graded: " + entries[index].name;
    replies[index] = ask_with_progress(bots, suite, sampling.seed, things, interrupt.token());
    for (const std::string& warning : take_warnings(bots)) report("warning: " + warning);
    reports.push_back({.agent = entries[index].name,
                       .shape = shape,
                       .move_time = bots.front().move_time(),
                       .source = suite.source,
                       .positions = suite.positions,
                       .replies = replies[index],
                       .grade = analysis::grade_of(suite.positions, replies[index], suite.unknown),
                       .mistakes_shown = static_cast<std::size_t>(mistakes)});
    bots.clear();
  }
  print_reports(reports, arguments.has("json"));
  if (interrupt.happened()) {
    report_stop(reports, entries.size());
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
      .summary = "measure bots against perfect play, and list their worst mistakes",
      .details =
          "Asks the bot for its move in solved positions. A good move keeps the outcome, and a "
          "perfect one has the best score. The positions are generated from a seed, or read from "
          "a file in any form that 'solve' takes; scores of columns in the file are used as they "
          "are. Several agents get the same positions, and each difference between two has a 95% "
          "interval. AGENT is TYPE, TYPE:key=value,... or a Kaggle .py file; see 'connectk "
          "agents'.",
      .operands = {"AGENT...", 1, Operands::any_number},
      .options = with_sampling_options(
          {{"file", "F", "read the positions from a file, or from standard input with -"},
           {"zero-based", "", "the file counts columns from 0"},
           format_option,
           {"move-time", "T", "the bot's time for a move (default: no clock if it needs none)"},
           {"positions", "N", "how many to take (default 500, or all of a file)"},
           {"mistakes", "N", "how many of the worst to list (default 5)"}},
          "whose games to use (default greedy; random over 64 cells)"),
      .examples = {"grade alphabeta:depth=6", "grade new.py old.py level:strong",
                   "grade my_bot.py --file test.jsonl --move-time 100ms",
                   "grade mcts --board 9x7 -k 5 --plies 40..60"},
      .run = run,
  };
}

}  // namespace connectk::cli
