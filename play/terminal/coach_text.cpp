#include "play/terminal/coach_text.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include <fmt/core.h>

#include "analysis/review_picture.hpp"
#include "analysis/review_text.hpp"
#include "play/session/messages.hpp"

namespace connectk::play {
namespace {

std::string sign_of(const analysis::Value& value, const Game& game) {
  const std::optional<Outcome> outcome = value.bounds.outcome();
  if (outcome == Outcome::draw) return "=";
  std::string sign = value.expected() > 0 ? "+" : "-";
  if (!outcome) return analysis::looks_even(value) ? "~" : "~" + sign;
  const std::optional<Score> score = value.bounds.score();
  if (!score) return sign;
  const int moves = (score->last_move(game.to_move(), game.shape()) - game.ply() + 1) / 2;
  return moves < 100 ? sign + std::to_string(moves) : sign;
}

}  // namespace

std::vector<ColumnValue> column_values(const analysis::Advice& advice, const Game& game) {
  std::vector<ColumnValue> values;
  for (const Column column : game.legal_moves()) {
    if (const std::optional<analysis::Value>& value = advice.columns[column.index()]) {
      values.push_back(
          {column, describe(*value, game), sign_of(*value, game), advice.is_best(*value)});
    }
  }
  return values;
}

Notice review_notice(const analysis::Review& review, const Session& session) {
  const Game& game = session.game();
  Notice notice{fmt::format("{}, {}", addressee(session), summary_of(review, game)), {}};
  for (const analysis::Mistake* mistake : moments_of(review)) {
    if (!notice.lines.empty()) notice.lines.emplace_back();
    notice.lines.push_back(heading_of(*mistake, game, session.seat(mistake->player).name) +
                           (is_deciding(*mistake, review) ? " (the turning point)" : ""));
    notice.lines.push_back(mistake->explanation);
    for (const analysis::Alternative& move : alternatives_of(*mistake, game)) {
      notice.lines.push_back(fmt::format("  {}: {}", move.label, move.value));
    }
    const auto plain = [](const std::string& text, analysis::Ink) { return text; };
    const std::vector<std::string> picture = picture_of(*mistake, review, game, plain);
    if (!picture.empty()) notice.lines.emplace_back();
    notice.lines.insert(notice.lines.end(), picture.begin(), picture.end());
  }
  return notice;
}

}  // namespace connectk::play
