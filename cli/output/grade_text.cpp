#include "cli/output/grade_text.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <connectk/notation.hpp>

#include "cli/output/console.hpp"
#include "cli/output/table.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

using analysis::GradedMistake;
using analysis::GradeReport;
using analysis::GradeSection;
using analysis::last_ply_of;
using analysis::mean_of;
using analysis::Share;
using analysis::share_of;
using analysis::stage_names;

// In the order of Forfeit::Cause.
constexpr std::array<std::string_view, 3> deeds{"ran out of time", "made an illegal move",
                                                "crashed"};

std::string forfeit_message(const analysis::Reply& reply) {
  return reply.forfeit ? reply.forfeit->what() : "";
}

// Only a flawless share shows as 100.0.
std::string percent(double share) {
  return fmt::format("{:.1f}", share < 1 ? std::min(100 * share, 99.9) : 100);
}

void add_row(Table& table, std::string title, const analysis::GradeCounts& counts) {
  std::vector<std::string> cells{std::move(title), with_commas(counts.positions)};
  const auto add_share = [&](std::int64_t hits, double by_chance) {
    const std::optional<Share> share = share_of(hits, counts.positions);
    if (!share) return;
    cells.push_back(styled(percent(share->value) + '%', Style::bold));
    cells.push_back(fmt::format("{}-{}", percent(share->low), percent(share->high)));
    cells.push_back(percent(by_chance / static_cast<double>(counts.positions)) + '%');
  };
  add_share(counts.good, counts.random_good);
  add_share(counts.perfect, counts.random_perfect);
  table.add_row(std::move(cells));
}

std::string shares_text(const GradeReport& graded) {
  Table table({Align::left, Align::right});
  table.add_row({"", "count", "good", "interval", "random", "perfect", "interval", "random"});
  for (const auto& [title, part] : {std::pair{"All positions", &GradeSection::all},
                                    {"Choice matters", &GradeSection::critical}}) {
    add_row(table, styled(title, Style::bold), graded.grade.whole.*part);
    for (int stage = 0; stage < analysis::stages; ++stage) {
      const analysis::GradeCounts& counts = graded.grade.by_stage[stage].*part;
      if (counts.positions == 0) continue;
      add_row(table,
              fmt::format("  plies {}-{}", analysis::first_ply_of(stage, graded.shape),
                          last_ply_of(stage, graded.shape)),
              counts);
    }
  }
  return table.text() + '\n' +
         wrapped(
             "A good move keeps the outcome, and a perfect one has the best score. The choice "
             "matters where some move is not good. Intervals are 95%.") +
         '\n';
}

// The solver gives up on the hard positions, which may well be the bot's worst.
std::string unknown_text(const GradeReport& graded) {
  const GradeSection& whole = graded.grade.whole;
  if (whole.unknown == 0) return "";
  std::vector<std::string> by_stage;
  for (int stage = 0; stage < analysis::stages; ++stage) {
    if (const std::int64_t unknown = graded.grade.by_stage[stage].unknown; unknown > 0) {
      by_stage.push_back(fmt::format("{} in plies {}-{}", with_commas(unknown),
                                     analysis::first_ply_of(stage, graded.shape),
                                     last_ply_of(stage, graded.shape)));
    }
  }
  const auto total = static_cast<double>(whole.all.positions + whole.unknown);
  const std::string text = fmt::format(
      "Unknown, and not graded: {} ({}). These are the hardest. With them, the share of good moves "
      "could be anything from {}% to {}%.",
      counted(whole.unknown, "position"), fmt::join(by_stage, ", "),
      percent(static_cast<double>(whole.all.good) / total),
      percent(static_cast<double>(whole.all.good + whole.unknown) / total));
  return fmt::format("\n{}\n", styled(wrapped(text), Style::yellow));
}

std::string forfeits_text(const GradeReport& graded) {
  std::string text;
  for (std::size_t cause = 0; cause < deeds.size(); ++cause) {
    const std::vector<std::size_t>& places = graded.grade.forfeits[cause];
    if (places.empty()) continue;
    const std::string title =
        fmt::format("It {} in {}", deeds[cause], counted(std::ssize(places), "position"));
    text += fmt::format("\n{}, counted as not good. The first was {}:\n  {}\n",
                        styled(title, Style::red),
                        format_position(graded.positions[places.front()].game),
                        forfeit_message(graded.replies[places.front()]));
  }
  return text;
}

// Moves do not tell their board, and on the standard one they would be another position.
std::string how_to_open(const Game& game) {
  const Shape shape = game.shape();
  std::string fields;
  std::string flags;
  if (shape != Shape()) {
    fields = fmt::format(", with Columns {}, Rows {} and In a row {}", shape.width(),
                         shape.height(), shape.k());
    flags = fmt::format(" --board {}x{} -k {}", shape.width(), shape.height(), shape.k());
  }
  return fmt::format(
      "{}\n  connectk solve{} --each-move {}\n",
      wrapped(fmt::format("Paste a position into the analysis board of 'connectk play'{}, or run:",
                          fields)),
      flags, format_position(game));
}

std::string mistakes_text(const GradeReport& graded) {
  const std::vector<GradedMistake> worst = worst_mistakes(graded);
  if (worst.empty()) return "";
  Table table({Align::left});
  table.add_row({"played", "best", "position"});
  for (const GradedMistake& mistake : worst) {
    const Game& game = mistake.position.game;
    table.add_row({fmt::format("{}: {}", mistake.played.number(),
                               describe(mistake.position.score_of(mistake.played), game)),
                   fmt::format("{}: {}", fmt::join(mistake.best_numbers(), ","),
                               describe(mistake.position.score(), game)),
                   format_position(game)});
  }
  std::string title = counted(std::ssize(graded.grade.mistakes), "mistake");
  if (worst.size() < graded.grade.mistakes.size()) {
    title = fmt::format("The worst {} of {}", worst.size(), title);
  }
  return fmt::format("\n{}\n{}\n{}", styled(title, Style::bold), table.text(2),
                     how_to_open(worst.front().position.game));
}

// Best first, by good moves and then by perfect ones.
std::vector<const GradeReport*> ranking_of(std::span<const GradeReport> reports) {
  std::vector<const GradeReport*> ranking;
  for (const GradeReport& graded : reports) {
    if (graded.grade.whole.all.positions > 0) ranking.push_back(&graded);
  }
  std::ranges::stable_sort(ranking, std::greater(), [](const GradeReport* graded) {
    const analysis::GradeCounts& counts = graded->grade.whole.all;
    return std::pair(mean_of(static_cast<double>(counts.good), counts.positions),
                     mean_of(static_cast<double>(counts.perfect), counts.positions));
  });
  return ranking;
}

void add_difference(std::vector<std::string>& cells, const std::optional<Share>& difference) {
  if (!difference) return;
  const std::string points = fmt::format("{:+.1f}", 100 * difference->value);
  const bool is_clear = difference->low > 0 || difference->high < 0;
  cells.push_back(is_clear ? styled(points + '*', Style::bold) : points + ' ');
  cells.push_back(fmt::format("{:+.1f} to {:+.1f}", 100 * difference->low, 100 * difference->high));
}

std::string differences_text(std::span<const GradeReport* const> ranking) {
  Table table({Align::left, Align::left, Align::right});
  table.add_row({"agent", "against", "good ", "interval", "perfect ", "interval"});
  for (std::size_t rank = 0; rank < ranking.size(); ++rank) {
    const GradeReport& one = *ranking[rank];
    for (const GradeReport* other : ranking.subspan(rank + 1)) {
      const analysis::GradeDifference difference =
          compare_replies(one.positions, one.replies, other->replies);
      std::vector<std::string> cells{one.agent, other->agent};
      add_difference(cells, difference.good);
      add_difference(cells, difference.perfect);
      table.add_row(std::move(cells));
    }
  }
  return table.text(2);
}

}  // namespace

std::string comparison_text(std::span<const GradeReport> reports) {
  const std::vector<const GradeReport*> ranking = ranking_of(reports);
  if (ranking.size() < 2) return "";
  Table table({Align::left, Align::right});
  table.add_row({"agent", "count", "good", "interval", "random", "perfect", "interval", "random"});
  for (const GradeReport* graded : ranking) add_row(table, graded->agent, graded->grade.whole.all);
  return fmt::format(
      "{}\n{}\n{}\n{}\n{}\n", styled("On the same positions", Style::bold), table.text(2),
      styled("Differences, in percentage points", Style::bold), differences_text(ranking),
      wrapped("A * marks a difference whose 95% interval leaves out 0. The others may be chance; "
              "more --positions narrow the intervals."));
}

std::string grade_text(const GradeReport& graded) {
  std::string text =
      fmt::format("{} on {}\n{} {}\n", styled(graded.agent, Style::bold), describe(graded.shape),
                  counted(graded.grade.whole.all.positions, "position"), graded.source);
  if (graded.grade.time_a_move) {
    text += fmt::format("{} a move on average, {}\n", format_duration(*graded.grade.time_a_move),
                        graded.move_time
                            ? fmt::format("of {} allowed", format_duration(*graded.move_time))
                            : "with no clock");
  }
  if (graded.grade.whole.all.positions > 0) text += '\n' + shares_text(graded);
  return text + unknown_text(graded) + forfeits_text(graded) + mistakes_text(graded);
}

}  // namespace connectk::cli
