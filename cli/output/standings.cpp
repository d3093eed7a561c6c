#include "cli/output/standings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "cli/output/console.hpp"
#include "cli/output/table.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

// More would not fit a terminal.
constexpr std::size_t most_in_cross_table = 16;

std::string whole_elo(double elo) {
  const long whole = std::lround(elo);
  return whole == 0 ? "0" : fmt::format("{:+}", whole);
}

// Rounded outwards, so that its ends never meet.
std::string interval(const Rating& rating) {
  return whole_elo(std::floor(rating.low)) + " to " + whole_elo(std::ceil(rating.high));
}

std::string gap_of(const Standing& agent) {
  if (!agent.gap) return "";
  return fmt::format("{}{} ±{}", agent.gap_from_prior ? "*" : "", std::lround(agent.gap->elo),
                     std::ceil((agent.gap->high - agent.gap->low) / 2));
}

std::string key_of(const Standings& standings) {
  const bool starred = std::ranges::any_of(standings.agents, &Standing::gap_from_prior);
  return fmt::format(
      "Elo is against {}. 'Gap' is a row's lead over the next, with its own 95% margin, and "
      "'> next' is how surely it is the stronger.{}",
      standings.anchor ? printable(*standings.anchor) : "the average",
      starred ? " A gap with * is set by the prior." : "");
}

std::string score(const Tally& tally) {
  return format_share(tally.points() / static_cast<double>(tally.games()));
}

// No number of games makes it certain.
std::string confidence(std::optional<double> chance) {
  if (!chance) return "";
  if (*chance < 0.01) return "<1%";
  return *chance > 0.99 ? ">99%" : fmt::format("{:.0f}%", 100 * *chance);
}

// A heading and a value for each figure that the format places agents by.
std::vector<std::pair<std::string, std::string>> placing_cells(const Placing& placing) {
  std::vector<std::pair<std::string, std::string>> cells;
  if (placing.points) cells.emplace_back("Points", fmt::format("{:.1f}", *placing.points));
  if (placing.buchholz) cells.emplace_back("Buchholz", fmt::format("{:.1f}", *placing.buchholz));
  if (placing.rounds_won) cells.emplace_back("Rounds won", std::to_string(*placing.rounds_won));
  return cells;
}

void print_ranking(const Standings& standings) {
  Table table({Align::right, Align::left, Align::right});
  std::vector<std::string> top{"#", "Agent"};
  for (const auto& cell : placing_cells(standings.agents.front().placing))
    top.push_back(cell.first);
  top.insert(top.end(), {"Elo", "95% interval", "Gap", "> next", "Games", "W-D-L", "Score"});
  table.add_heading(top);
  int place = 0;
  for (const Standing& agent : standings.agents) {
    std::vector<std::string> row{std::to_string(++place), printable(agent.name)};
    for (const auto& cell : placing_cells(agent.placing)) row.push_back(cell.second);
    row.insert(row.end(),
               {whole_elo(agent.rating.elo),
                agent.name == standings.anchor ? "anchor" : interval(agent.rating), gap_of(agent),
                confidence(agent.above_next), with_commas(agent.total.games()),
                format_tally(agent.total), score(agent.total)});
    table.add_row(std::move(row));
  }
  table.fit_names(1);
  print(table.text());
}

std::string cross_cell(const Tally& tally) {
  std::string text = format_tally(tally);
  if (tally.wins == tally.losses) return text;
  return styled(text, tally.wins > tally.losses ? Style::green : Style::red);
}

// `cell` gives the text for one agent against the one in a given place.
template <class Cell>
void print_square(const Standings& standings, std::string_view title, Cell cell) {
  print_line(title);
  Table table({Align::right, Align::left, Align::right});
  std::vector<std::string> top{"#", "Agent"};
  for (std::size_t i = 1; i <= standings.agents.size(); ++i) top.push_back(std::to_string(i));
  table.add_heading(top);
  int place = 0;
  for (const Standing& agent : standings.agents) {
    std::vector<std::string> row{std::to_string(++place), printable(agent.name)};
    for (std::size_t i = 0; i < standings.agents.size(); ++i) row.push_back(cell(agent, i));
    table.add_row(std::move(row));
  }
  table.fit_names(1);
  print(table.text());
}

void print_cross_tables(const Standings& standings) {
  if (standings.agents.size() > most_in_cross_table) {
    print_line(fmt::format("The cross table of more than {} agents is left out; --json holds it.",
                           most_in_cross_table));
    return;
  }
  print_square(standings, "Wins-draws-losses of each row against each column:",
               [](const Standing& agent, std::size_t i) { return cross_cell(agent.against[i]); });
  if (standings.agents.size() == 2) return;
  print_line();
  print_square(standings, "How surely each row is stronger than each column:",
               [](const Standing& agent, std::size_t i) {
                 return agent.above[i] ? confidence(agent.above[i]) : ".";
               });
}

}  // namespace

std::string format_share(double share) {
  const double percent = 100 * share;
  if (percent > 0 && percent < 0.1) return "<0.1%";
  if (percent < 100 && percent > 99.9) return ">99.9%";
  return fmt::format("{:.1f}%", percent);
}

std::string format_tally(const Tally& tally) {
  if (tally.games() == 0) return ".";
  return fmt::format("{}-{}-{}", tally.wins, tally.draws, tally.losses);
}

void print_standings(const Standings& standings) {
  if (standings.agents.empty()) {
    print_line("There are no games to rate.");
    return;
  }
  print_ranking(standings);
  print_line(styled(wrapped(key_of(standings)), Style::faint));
  print_line();
  print_cross_tables(standings);
  print_line();
  print_line(fmt::format("{}, {} distinct. Moving first is worth {} Elo ({}).",
                         counted(standings.games, "game"), with_commas(standings.distinct_games),
                         whole_elo(standings.first_move.elo), interval(standings.first_move)));
  for (const std::string& note : standings.notes) print_line(wrapped(printable(note)));
  for (const auto& [name, error] : standings.left_out) {
    const std::string_view cause = split(error, '\n').front();
    print_line(wrapped(fmt::format("{} was left out: {}", printable(name), printable(cause))));
  }
  if (standings.verdict.empty()) return;
  print_line();
  print_line(styled(wrapped(printable(standings.verdict)), Style::bold));
}

}  // namespace connectk::cli
