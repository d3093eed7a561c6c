#include <connectk/score.hpp>

#include <fmt/core.h>

namespace connectk {

Score final_score(const Game& game) {
  return game.winner() ? -Score::win_on_move(game.ply(), game.shape()) : Score(0);
}

std::string_view name_of(Outcome outcome) {
  if (outcome == Outcome::draw) return "draw";
  return outcome == Outcome::win ? "win" : "loss";
}

std::string describe(Score score, const Game& game) {
  const std::string_view outcome = name_of(score.outcome());
  if (score.outcome() == Outcome::draw || game.over()) return std::string(outcome);
  const int plies = score.last_move(game.to_move(), game.shape()) - game.ply();
  return fmt::format("{} in {}", outcome, (plies + 1) / 2);
}

}  // namespace connectk
