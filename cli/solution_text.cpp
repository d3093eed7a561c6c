#include "cli/solution_text.hpp"

#include <fmt/core.h>

#include <connectk/notation.hpp>

#include "cli/console.hpp"
#include "cli/table.hpp"
#include "core/json_writer.hpp"
#include "core/quantities.hpp"
#include "core/text.hpp"

namespace connectk::cli {
namespace {

std::string plain_value(Bounds bounds, bool weak) {
  const std::optional<int> value = proven_value(bounds, weak);
  return value ? std::to_string(*value) : "unknown";
}

std::string range_text(Bounds bounds) {
  return fmt::format("score {} to {}", bounds.lower.value(), bounds.upper.value());
}

std::string value_in_words(Bounds bounds, const Game& game, bool weak) {
  const std::optional<Score> score = bounds.score();
  if (score && !weak) return fmt::format("{} (score {})", describe(*score, game), score->value());
  const std::optional<Outcome> outcome = bounds.outcome();
  if (outcome && weak) return std::string(name_of(*outcome));
  return fmt::format("{} ({})", outcome ? name_of(*outcome) : "unknown", range_text(bounds));
}

std::string effort_text(const Solution& solution) {
  return fmt::format("{}, {}", counted(static_cast<std::int64_t>(solution.nodes), "node"),
                     format_duration(solution.time));
}

}  // namespace

std::optional<int> proven_value(Bounds bounds, bool weak) {
  if (const auto outcome = bounds.outcome(); outcome && weak) return static_cast<int>(*outcome);
  if (const auto score = bounds.score()) return score->value();
  return std::nullopt;
}

std::string plain_answer(const Game& game, const Solution& solution, bool weak) {
  std::string text = fmt::format("{} {}", format_moves(game.moves(), game.shape()),
                                 plain_value(solution.bounds, weak));
  for (const std::optional<Bounds>& column : solution.columns) {
    text += ' ';
    text += column ? plain_value(*column, weak) : "-";
  }
  return text;
}

std::string json_answer(const Game& game, const Solution& solution, bool weak) {
  const Shape shape = game.shape();
  const std::optional<Score> score = solution.bounds.score();
  const std::optional<Outcome> outcome = solution.bounds.outcome();
  JsonObject json;
  json.add("width", shape.width())
      .add("height", shape.height())
      .add("k", shape.k())
      .add("position", format_moves(game.moves(), shape))
      .add("score", proven_value(solution.bounds, weak))
      .add("outcome", outcome ? name_of(*outcome) : "unknown")
      .add("last_move",
           score ? std::optional(score->last_move(game.to_move(), shape)) : std::nullopt)
      .add("lower", solution.bounds.lower.value())
      .add("upper", solution.bounds.upper.value());
  if (!solution.columns.empty()) {
    std::vector<std::optional<int>> values;
    values.reserve(solution.columns.size());
    for (const std::optional<Bounds>& column : solution.columns) {
      values.push_back(column ? proven_value(*column, weak) : std::nullopt);
    }
    json.add("columns", values);
  }
  return json.add("nodes", solution.nodes).add("seconds", solution.time.count()).text();
}

std::string answer_for_people(const Game& game, const Solution& solution, bool weak) {
  std::string text = fmt::format("{} on {}\n{} for the {} player{}\n",
                                 format_moves(game.moves(), game.shape()), describe(game.shape()),
                                 styled(value_in_words(solution.bounds, game, weak), Style::bold),
                                 game.to_move() == Player::first ? "first" : "second",
                                 game.over() ? "; the game is over" : ", who is to move");
  Table table({Align::left});
  for (int index = 0; index < std::ssize(solution.columns) && !game.over(); ++index) {
    const std::optional<Bounds>& column = solution.columns[index];
    table.add_row({fmt::format("column {}", index + 1),
                   column ? value_in_words(*column, game, weak) : "full"});
  }
  return text + table.text(2) + styled(effort_text(solution), Style::faint) + '\n';
}

std::string progress_text(const Solution& so_far) {
  return fmt::format("{}, {}", range_text(so_far.bounds), effort_text(so_far));
}

}  // namespace connectk::cli
