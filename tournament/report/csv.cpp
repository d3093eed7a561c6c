#include "tournament/report/csv.hpp"

#include <fmt/core.h>

#include "util/text.hpp"

namespace connectk {
namespace {

// A spreadsheet would run a cell that begins like a formula.
std::string csv_text(std::string text) {
  if (text.find_first_of("=+-@") == 0) text.insert(0, 1, '\'');
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  return fmt::format("\"{}\"", replaced(text, "\"", "\"\""));
}

std::string gap_cells(const Standing& agent) {
  if (!agent.gap) return ",,,";
  return fmt::format("{:.1f},{:.1f},{:.1f},{}", agent.gap->elo, agent.gap->low, agent.gap->high,
                     agent.gap_from_prior);
}

}  // namespace

std::string format_csv(const Standings& standings) {
  std::string text =
      "rank,name,games,wins,draws,losses,elo,elo_low,elo_high,gap,gap_low,gap_high,gap_from_"
      "prior\n";
  int place = 0;
  for (const Standing& agent : standings.agents) {
    text +=
        fmt::format("{},{},{},{},{},{},{:.1f},{:.1f},{:.1f},{}\n", ++place, csv_text(agent.name),
                    agent.total.games(), agent.total.wins, agent.total.draws, agent.total.losses,
                    agent.rating.elo, agent.rating.low, agent.rating.high, gap_cells(agent));
  }
  return text;
}

}  // namespace connectk
