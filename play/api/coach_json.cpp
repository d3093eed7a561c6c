#include "play/api/coach_json.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "analysis/review_text.hpp"
#include "play/api/board_json.hpp"
#include "play/session/messages.hpp"

namespace connectk::play {
namespace {

Game after_moves(Game game, int count) {
  while (std::ssize(game.moves()) > count) game.undo();
  return game;
}

// The value is `player`'s, who need not be the one to move.
JsonObject value_json(const analysis::Value& value, const Game& game, Player player,
                      bool best = false) {
  const std::optional<Outcome> outcome = value.bounds.outcome();
  const std::optional<Score> score = value.bounds.score();
  std::string text = describe(value, game);
  if (score && score->outcome() != Outcome::draw) {
    text = name_of(score->outcome());
    const int moves = (score->last_move(player, game.shape()) - game.ply() + 1) / 2;
    if (!game.over()) text += fmt::format(" in {}", moves);
  }
  return JsonObject()
      .add("proven", outcome.has_value())
      .add("outcome", outcome ? std::optional(name_of(*outcome)) : std::nullopt)
      .add("lean", value.expected())
      .add("text", text)
      .add("best", best);
}

JsonObject mark_json(const analysis::Mark& mark) {
  JsonObject object = cell_json(mark.cell);
  object.add("kind", name_of(mark.kind));
  if (mark.side) object.add("side", side_json(*mark.side));
  if (mark.step > 0) object.add("step", mark.step);
  return object;
}

JsonObject mistake_json(const analysis::Mistake& mistake, const Game& game) {
  const Game before = after_moves(game, mistake.move);
  const auto line_json = [&game](Line line) {
    return list_of(analysis::cells_of(line, game.shape()), cell_json);
  };
  const auto entry_json = [](const std::pair<analysis::Mark, std::string>& entry) {
    return JsonObject().add("mark", mark_json(entry.first)).add("text", entry.second);
  };
  return JsonObject()
      .add("ply", mistake.move)
      .add("side", side_json(mistake.player))
      .add("played", cell_json(mistake.played))
      .add("better", cell_json(mistake.better))
      .add("before", value_json(mistake.before, before, mistake.player))
      .add("after", value_json(mistake.after, before, mistake.player))
      .add("reason", name_of(mistake.reason))
      .add("title", title_of(mistake.reason))
      .add("text", mistake.explanation)
      .add("cells", list_of(mistake.targets, cell_json))
      .add("lines", list_of(mistake.plan.lines, line_json))
      .add("marks", list_of(marks_of(mistake), mark_json))
      .add("legend", list_of(legend_of(mistake), entry_json))
      .add("rows", speaks_of_rows(mistake))
      .add("reply", optional_cell_json(mistake.reply))
      .add("line", columns_json(alternatives_of(mistake, game)[0].line))
      .add("better_line", columns_json(mistake.better_line));
}

}  // namespace

JsonObject advice_json(const analysis::Advice& advice, const Game& game) {
  std::vector<std::optional<JsonObject>> columns(game.shape().width());
  for (std::size_t index = 0; index < advice.columns.size(); ++index) {
    if (const std::optional<analysis::Value>& value = advice.columns[index]) {
      columns[index] = value_json(*value, game, game.to_move(), advice.is_best(*value));
    }
  }
  return JsonObject().add("columns", columns).add("complete", advice.complete);
}

JsonObject review_json(const analysis::Review& review, const Game& game, std::string_view name) {
  std::vector<JsonObject> graph;
  graph.reserve(review.values.size());
  for (int count = 0; count < std::ssize(review.values); ++count) {
    graph.push_back(value_json(review.values[count], after_moves(game, count), Player::first));
  }
  const auto drawn = [&game](const analysis::Mistake& mistake) {
    return mistake_json(mistake, game);
  };
  return JsonObject()
      .add("graph", graph)
      .add("mistakes", list_of(review.mistakes, drawn))
      .add("remarks", list_of(review.remarks, drawn))
      .add("turning", review.deciding)
      .add("summary", fmt::format("{}, {}", name, summary_of(review, game)))
      .add("complete", review.complete);
}

}  // namespace connectk::play
