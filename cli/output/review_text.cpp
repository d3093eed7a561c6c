#include "cli/output/review_text.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include <connectk/notation.hpp>

#include "analysis/review_text.hpp"
#include "cli/output/console.hpp"
#include "cli/output/table.hpp"
#include "core/shape_json.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

using analysis::Mistake;

std::string player_name(const GameRecord& record, Player player) {
  return printable(player == Player::first ? record.first : record.second);
}

std::string checker_of(Player player) {
  return player == Player::first ? styled("X", Style::red) : styled("O", Style::yellow);
}

std::string ending_text(const SavedGame& saved) {
  const GameRecord& record = saved.record;
  const std::string moves = counted(std::ssize(record.moves), "move");
  const std::string detail = record.detail.empty() ? "" : ": " + printable(record.detail);
  if (record.result == Result::open) return fmt::format("Unfinished after {}{}.", moves, detail);
  if (record.result == Result::draw) return "The board is full: it is a tie.";
  const Player winner = record.result == Result::first_wins ? Player::first : Player::second;
  if (record.reason == Reason::line) {
    return fmt::format("{} won with {} in a row on move {}.", player_name(record, winner),
                       saved.shape.k(), record.moves.size());
  }
  std::string_view fault = "crashed";
  if (record.reason == Reason::time) fault = "ran out of time";
  if (record.reason == Reason::illegal) fault = "made an illegal move";
  return fmt::format("{} won by forfeit after {}, when {} {}{}.", player_name(record, winner),
                     moves, player_name(record, opponent(winner)), fault, detail);
}

std::string game_heading(const SavedGame& saved) {
  const GameRecord& record = saved.record;
  const auto seat = [&](Player player) {
    return fmt::format("{} ({}, {})", styled(player_name(record, player), Style::bold),
                       analysis::colour_of(player), checker_of(player));
  };
  std::string text =
      fmt::format("Game {}: {} against {}\n{} on {}\n{}\n", record.id, seat(Player::first),
                  seat(Player::second), format_moves(record.moves, saved.shape),
                  describe(saved.shape), wrapped(ending_text(saved)));
  if (record.opening_plies == 0) return text;
  return text + fmt::format(
                    "The opening {} was given, and is not judged.\n",
                    format_moves(std::span(record.moves).first(record.opening_plies), saved.shape));
}

std::string styled_symbol(const analysis::Mark& mark) {
  using enum analysis::Mark::Kind;
  const std::string symbol = symbol_of(mark);
  if (mark.kind == better) return styled(symbol, Style::green);
  if (mark.kind == target || !mark.side) return styled(symbol, Style::bold);
  return styled(symbol, mark.side == Player::first ? Style::red : Style::yellow);
}

std::string marked_board(const Game& before, const Mistake& mistake) {
  const Shape shape = before.shape();
  const std::vector<analysis::Mark> marks = marks_of(mistake);
  const auto drawn = [&](Cell cell) {
    if (const std::optional<Player> disc = before.at(cell)) return ' ' + checker_of(*disc) + ' ';
    const auto mark = std::ranges::find(marks, cell, &analysis::Mark::cell);
    return mark == marks.end() ? styled(" . ", Style::faint) : styled_symbol(*mark);
  };
  std::vector<std::string> legend{""};
  for (const auto& [mark, meaning] : legend_of(marks)) {
    legend.push_back(fmt::format("{} {}", styled_symbol(mark), meaning));
  }
  std::vector<std::string> lines(std::max<std::size_t>(shape.height() + 1, legend.size()));
  for (int column = 0; column < shape.width(); ++column) {
    lines[0] += styled(fmt::format("{:>2} ", column + 1), Style::faint);
    for (int row = 0; row < shape.height(); ++row) {
      lines[shape.height() - row] += drawn({column, row});
    }
  }
  for (int row = 0; speaks_of_rows(mistake) && row < shape.height(); ++row) {
    lines[shape.height() - row] += styled(fmt::format("{:>2}", row + 1), Style::faint);
  }
  legend.resize(lines.size());
  Table picture({Align::left});
  for (std::size_t n = 0; n < lines.size(); ++n) picture.add_row({lines[n], legend[n]});
  return picture.text(2);
}

std::string mistake_text(const SavedGame& saved, const Mistake& mistake, bool deciding) {
  const Game game = saved.replay();
  const std::string title = heading_of(mistake, game, player_name(saved.record, mistake.player));
  Table options({Align::left});
  for (const auto& [label, value, line] : alternatives_of(mistake, game)) {
    options.add_row(
        {label, value, line.size() > 1 ? "line " + format_moves(line, saved.shape) : ""});
  }
  // The words for a plan lean on its picture.
  const bool is_drawn = deciding || !mistake.plan.steps.empty();
  return fmt::format("\n{}{}\n  {}\n{}{}", styled(title, Style::bold),
                     deciding ? styled(" (the turning point)", Style::red) : "",
                     wrapped(mistake.explanation, 2), options.text(2),
                     is_drawn ? '\n' + marked_board(before_mistake(game, mistake), mistake) : "");
}

JsonObject reviewed_mistake_json(const Game& game, const Mistake& mistake) {
  const Game before = before_mistake(game, mistake);
  return JsonObject()
      .add("move", mistake.move + 1)
      .add("player", mistake.player == Player::first ? "first" : "second")
      .add("played", mistake.played.column + 1)
      .add("better", mistake.better.column + 1)
      .add("reason", name_of(mistake.reason))
      .add("text", mistake.explanation)
      .add("position", format_position(before))
      .add("line", format_moves(alternatives_of(mistake, game)[0].line, game.shape()))
      .add("better_line", format_moves(mistake.better_line, game.shape()));
}

}  // namespace

std::string review_text(const SavedGame& saved, const analysis::Review& review) {
  std::string text = game_heading(saved);
  const Mistake* const deciding = review.deciding ? &review.mistakes[*review.deciding] : nullptr;
  for (const Mistake* mistake : moments_of(review)) {
    text += mistake_text(saved, *mistake, mistake == deciding);
  }
  std::string summary = summary_of(review, saved.replay());
  summary[0] = static_cast<char>(std::toupper(summary[0]));
  return fmt::format("{}\n{}\n", text, wrapped(summary));
}

std::string review_json(const SavedGame& saved, const analysis::Review& review) {
  const GameRecord& record = saved.record;
  const auto word_or_null = [](std::string_view word) {
    return word.empty() ? std::nullopt : std::optional(word);
  };
  const Game game = saved.replay();
  const auto listed = [&](const std::vector<Mistake>& mistakes) {
    std::vector<JsonObject> list;
    list.reserve(mistakes.size());
    for (const Mistake& mistake : mistakes) list.push_back(reviewed_mistake_json(game, mistake));
    return list;
  };
  std::optional<int> deciding;
  if (review.deciding) deciding = review.mistakes[*review.deciding].move + 1;
  return JsonObject()
      .add("id", record.id)
      .add_all(shape_json(saved.shape))
      .add("first", record.first)
      .add("second", record.second)
      .add("opening", format_moves(game.moves().first(record.opening_plies), saved.shape))
      .add("moves", format_moves(record.moves, saved.shape))
      .add("result", word_or_null(word_for(record.result)))
      .add("reason", word_or_null(word_for(record.reason)))
      .add("mistakes", listed(review.mistakes))
      .add("remarks", listed(review.remarks))
      .add("deciding", deciding)
      .add("complete", review.complete)
      .text();
}

}  // namespace connectk::cli
