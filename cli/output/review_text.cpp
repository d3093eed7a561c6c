#include "cli/output/review_text.hpp"

#include <array>
#include <cctype>

#include <fmt/format.h>

#include <connectk/notation.hpp>

#include "analysis/review_picture.hpp"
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

std::string in_ink(const std::string& text, analysis::Ink kind) {
  // In the order of Ink.
  constexpr std::array styles{Style::faint, Style::bold, Style::green, Style::red, Style::yellow};
  return styled(text, styles[static_cast<int>(kind)]);
}

std::string mistake_text(const SavedGame& saved, const Mistake& mistake,
                         const analysis::Review& review) {
  const Game game = saved.replay();
  const std::string title = heading_of(mistake, game, player_name(saved.record, mistake.player));
  Table options({Align::left});
  for (const auto& [label, value, line] : alternatives_of(mistake, game)) {
    options.add_row(
        {label, value, line.size() > 1 ? "line " + format_moves(line, saved.shape) : ""});
  }
  std::string text =
      fmt::format("\n{}{}\n  {}\n{}", styled(title, Style::bold),
                  is_deciding(mistake, review) ? styled(" (the turning point)", Style::red) : "",
                  wrapped(mistake.explanation, 2), options.text(2));
  const std::vector<std::string> picture = picture_of(mistake, review, game, in_ink);
  if (!picture.empty()) text += '\n';
  for (const std::string& line : picture) text += fmt::format("  {}\n", line);
  return text;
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
  for (const Mistake* mistake : moments_of(review)) {
    text += mistake_text(saved, *mistake, review);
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
