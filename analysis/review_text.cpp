#include "analysis/review_text.hpp"

#include <array>

#include <fmt/core.h>

#include "util/text.hpp"

namespace connectk::analysis {
namespace {

struct ReasonWords {
  std::string_view name;
  std::string_view title;
};

// In the order of MistakeReason.
constexpr std::array<ReasonWords, 5> reason_words{{{"missed_win", "A missed win"},
                                                   {"unblocked_threat", "A threat left open"},
                                                   {"under_winning_cell", "Under a winning cell"},
                                                   {"double_threat", "A double threat allowed"},
                                                   {"forced_line", "A forced line"}}};

std::string what_went_wrong(const Mistake& mistake, Shape shape) {
  const std::string_view rival = colour_of(opponent(mistake.player));
  const int target = mistake.targets.empty() ? 0 : mistake.targets.front().column + 1;
  switch (mistake.reason) {
    case MistakeReason::missed_win:
      return fmt::format("missed {} in a row", shape.k());
    case MistakeReason::unblocked_threat:
      return fmt::format("did not block {}'s line in column {}", rival, target);
    case MistakeReason::under_winning_cell:
      return fmt::format("let {} win on top of that checker", rival);
    case MistakeReason::double_threat:
      return fmt::format("let {} play column {} and make two threats at once", rival,
                         mistake.reply.value_or(Cell{}).column + 1);
    case MistakeReason::forced_line:
      break;
  }
  if (mistake.after.bounds.outcome() != Outcome::loss) return "let the win slip";
  return fmt::format("let {} force a win", rival);
}

std::string_view what_was_better(const Mistake& mistake) {
  if (mistake.reason == MistakeReason::missed_win) return "wins at once";
  const Bounds bounds = mistake.before.bounds;
  if (bounds.lower > Score(0)) return "keeps the win";
  if (bounds.lower < Score(0)) return "lasts longer, and may hold";
  return bounds.outcome() ? "holds the tie" : "holds at least a tie";
}

}  // namespace

std::string_view name_of(MistakeReason reason) {
  return reason_words[static_cast<int>(reason)].name;
}

std::string_view title_of(MistakeReason reason) {
  return reason_words[static_cast<int>(reason)].title;
}

std::string explain(const Mistake& mistake, Shape shape) {
  return fmt::format("With column {}, {} {}. Column {} {}.", mistake.played.column + 1,
                     colour_of(mistake.player), what_went_wrong(mistake, shape),
                     mistake.better.column + 1, what_was_better(mistake));
}

std::string summary_of(const Review& review, const Game& game) {
  const std::string_view doubt = review.complete ? "" : " Some positions are not proven yet.";
  if (review.deciding) {
    const Mistake& mistake = review.mistakes[*review.deciding];
    const int number = game.ply() - static_cast<int>(game.moves().size()) + mistake.move + 1;
    return fmt::format("the game turned on move {}, when {} played column {}.{}", number,
                       colour_of(mistake.player), mistake.played.column + 1, doubt);
  }
  if (review.mistakes.empty() && review.complete) return "no move changed the result.";
  return fmt::format("the coach found {}.{}", counted(std::ssize(review.mistakes), "mistake"),
                     doubt);
}

}  // namespace connectk::analysis
