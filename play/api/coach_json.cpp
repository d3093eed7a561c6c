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

std::optional<analysis::Value::Merit> merit_of(const std::optional<analysis::Value>& value) {
  return value ? std::optional(value->merit()) : std::nullopt;
}

std::vector<std::vector<JsonObject>> lines_json(const analysis::Mistake& mistake,
                                                const Game& game) {
  std::vector<std::vector<JsonObject>> lines;
  for (const Line& line : game.lines()) {
    std::vector<Cell> cells(game.shape().k());
    for (int n = 0; n < game.shape().k(); ++n) cells[n] = line.cell(n);
    const auto shared_with = [&cells](const std::vector<Cell>& others) {
      return std::ranges::count_if(cells,
                                   [&](Cell cell) { return std::ranges::count(others, cell) > 0; });
    };
    if (shared_with(mistake.cells) == game.shape().k() && shared_with(mistake.targets) > 0) {
      lines.push_back(list_of(cells, cell_json));
    }
  }
  return lines;
}

JsonObject mistake_json(const analysis::Mistake& mistake, const Game& game) {
  const Game before = after_moves(game, mistake.move);
  std::vector<int> line = columns_json(mistake.line);
  line.insert(line.begin(), mistake.played.column);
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
      .add("lines", lines_json(mistake, game))
      .add("reply", optional_cell_json(mistake.reply))
      .add("line", line)
      .add("better_line", columns_json(mistake.better_line));
}

}  // namespace

JsonObject advice_json(const analysis::Advice& advice, const Game& game) {
  std::vector<std::optional<JsonObject>> columns(game.shape().width());
  const auto best = std::ranges::max_element(advice.columns, {}, merit_of);
  for (std::size_t index = 0; index < advice.columns.size(); ++index) {
    if (const std::optional<analysis::Value>& value = advice.columns[index]) {
      columns[index] = value_json(*value, game, game.to_move(), merit_of(value) == merit_of(*best));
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
      .add("turning", review.deciding)
      .add("summary", fmt::format("{}, {}", name, summary_of(review, game)))
      .add("complete", review.complete);
}

}  // namespace connectk::play
