#include "cli/output/accuracy_text.hpp"

#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "cli/output/console.hpp"
#include "cli/output/standings.hpp"
#include "cli/output/table.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

using Row = std::vector<std::string>;

std::string share_of(const MoveCounts& counts) {
  if (const std::optional<double> share = counts.share()) return format_share(*share);
  const auto range = counts.range();
  if (!range) return "unknown";
  return fmt::format("{}-{}%", std::floor(100 * range->first), std::ceil(100 * range->second));
}

Row accuracy_row(const AgentAccuracy& agent) {
  return {with_commas(agent.moves),
          share_of(agent.good),
          share_of(agent.perfect),
          share_of(agent.good_at_stake),
          with_commas(agent.unproven),
          with_commas(agent.wins_thrown_away) + " of " + with_commas(agent.wins_held),
          with_commas(agent.draws_lost)};
}

Row opening_row(const AgentAccuracy& agent) {
  Row row;
  for (const Tally& tally :
       {agent.from_won, agent.from_drawn, agent.from_lost, agent.from_unknown}) {
    row.push_back(format_tally(tally));
  }
  if (agent.from_won.games() + agent.from_drawn.games() + agent.from_lost.games() == 0) {
    row.insert(row.end(), {".", ".", "unknown"});
    return row;
  }
  const double gain = agent.points_scored() - agent.points_due();
  row.insert(row.end(), {fmt::format("{:.1f}", agent.points_due()),
                         fmt::format("{:.1f}", agent.points_scored()),
                         gain == 0 ? "0.0" : fmt::format("{:+.1f}", gain)});
  return row;
}

}  // namespace

void print_accuracy(const AccuracyReport& accuracy, const Standings& standings) {
  if (standings.agents.empty()) return;
  const auto print_table = [&](std::string_view title, Row top, Row (*row_of)(const AgentAccuracy&),
                               std::string_view key) {
    Table table({Align::left, Align::right});
    table.add_heading(std::move(top));
    for (const Standing& agent : standings.agents) {
      Row row = row_of(accuracy.agents.at(agent.name));
      row.insert(row.begin(), printable(agent.name));
      table.add_row(std::move(row));
    }
    table.fit_names(0);
    print_line();
    print_line(title);
    print(table.text());
    print_line(styled(wrapped(key), Style::faint));
  };
  print_table(
      "Against perfect play, after the openings:",
      {"Agent", "Moves", "Good", "Perfect", "At stake", "Unproven", "Wins thrown", "Draws lost"},
      accuracy_row,
      "A good move keeps the outcome, and a perfect one the best score. 'At stake' is the "
      "share of good moves where the game was not lost already. The last two count games.");
  print_table("Wins-draws-losses by what the opening was worth to the agent:",
              {"Agent", "Won", "Drawn", "Lost", "Unknown", "Due", "Scored", "Gain"}, opening_row,
              "'Due' is the points that perfect play by both sides gives from the known openings.");
  for (const std::string& note : accuracy.notes()) {
    print_line();
    print_line(wrapped(note));
  }
}

}  // namespace connectk::cli
