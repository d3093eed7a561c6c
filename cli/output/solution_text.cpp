#include "cli/output/solution_text.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <connectk/notation.hpp>

#include "cli/output/console.hpp"
#include "cli/output/table.hpp"
#include "core/shape_json.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

constexpr std::string_view table_layout = "{:>7}  {:>4}  {:>2}  {:<7}  {:>9}  {:>9}  {:>7}  {}";

// A wider board leaves no room on 80 columns.
constexpr int widest_beside_words = 9;

std::string_view name_of(Player player) { return player == Player::first ? "first" : "second"; }

std::string disc_of(Player player) {
  return player == Player::first ? styled("X", Style::red) : styled("O", Style::yellow);
}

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

// A game that is over has no moves left, which is not the "start".
std::optional<std::string> pv_text(const Answer& answer) {
  const auto& pv = answer.solution.pv;
  if (!pv) return std::nullopt;
  return pv->empty() ? "" : format_moves(*pv, answer.game.shape());
}

std::string plain_columns(const Answer& answer) {
  std::string text;
  for (const std::optional<Bounds>& column : answer.solution.columns) {
    text += ' ';
    text += column ? plain_value(*column, answer.weak) : "-";
  }
  if (answer.pv && !answer.game.over()) text += " pv " + pv_text(answer).value_or("unknown");
  return text;
}

std::optional<int> last_move(const Answer& answer) {
  const std::optional<Score> score = answer.solution.bounds.score();
  if (!score) return std::nullopt;
  return score->last_move(answer.game.to_move(), answer.game.shape());
}

// The columns' numbers, the rows from the top, and then the columns' scores.
std::vector<std::string> drawn_board(const Answer& answer) {
  const Game& game = answer.game;
  const auto line = [&](const auto& text_in) {
    const int pitch = game.shape().width() < 20 ? 4 : 3;
    std::string text;
    for (int column = 0; column < game.shape().width(); ++column) {
      const std::string cell = text_in(column);
      text += std::string(std::max(pitch - 1 - display_width(cell), 0), ' ') + cell + ' ';
    }
    return text;
  };
  std::vector<std::string> lines{
      line([](int column) { return styled(std::to_string(column + 1), Style::faint); })};
  for (int row = game.shape().height() - 1; row >= 0; --row) {
    lines.push_back(line([&](int column) {
      const std::optional<Player> disc = game.at({column, row});
      return disc ? disc_of(*disc) : styled(".", Style::faint);
    }));
  }
  if (answer.solution.columns.empty() || game.over()) return lines;
  lines.push_back(line([&](int column) -> std::string {
    const std::optional<Bounds>& bounds = answer.solution.columns[column];
    const std::optional<int> value = bounds ? proven_value(*bounds, answer.weak) : std::nullopt;
    if (!value) return bounds ? "?" : "-";
    return styled(fmt::format("{}{}", *value > 0 ? "+" : "", *value),
                  *value > 0 ? Style::green : Style::bold);
  }));
  return lines;
}

std::vector<std::string> columns_in_words(const Answer& answer) {
  const auto& [game, solution, weak, pv] = answer;
  const std::optional<int> best = proven_value(solution.bounds, weak);
  std::vector<std::string> lines;
  for (int index = 0; index < std::ssize(solution.columns) && !game.over(); ++index) {
    const std::optional<Bounds>& column = solution.columns[index];
    const std::string text = fmt::format("column {}: {}", index + 1,
                                         column ? value_in_words(*column, game, weak) : "full");
    const bool is_best = best && column && proven_value(*column, weak) == best;
    lines.push_back(is_best ? styled(text + ", best", Style::bold) : text);
  }
  return lines;
}

}  // namespace

std::optional<int> proven_value(Bounds bounds, bool weak) {
  if (const auto outcome = bounds.outcome(); outcome && weak) return static_cast<int>(*outcome);
  if (const auto score = bounds.score()) return score->value();
  return std::nullopt;
}

std::string plain_answer(const Answer& answer) {
  return fmt::format("{} {}{}", format_position(answer.game),
                     plain_value(answer.solution.bounds, answer.weak), plain_columns(answer));
}

std::string json_answer(const Answer& answer) {
  const auto& [game, solution, weak, pv] = answer;
  const Shape shape = game.shape();
  const std::optional<Outcome> outcome = solution.bounds.outcome();
  JsonObject json;
  json.add_all(shape_json(shape))
      .add("position", format_position(game))
      .add("score", proven_value(solution.bounds, weak))
      .add("outcome", outcome ? name_of(*outcome) : "unknown")
      .add("last_move", last_move(answer))
      .add("lower", solution.bounds.lower.value())
      .add("upper", solution.bounds.upper.value());
  if (weak) json.add("weak", true);
  if (!solution.columns.empty()) {
    std::vector<std::optional<int>> values;
    values.reserve(solution.columns.size());
    for (const std::optional<Bounds>& column : solution.columns) {
      values.push_back(column ? proven_value(*column, weak) : std::nullopt);
    }
    json.add("columns", values);
  }
  if (pv) json.add("pv", pv_text(answer));
  return json.add("nodes", solution.nodes).add("seconds", solution.time.count()).text();
}

std::string answer_for_people(const Answer& answer) {
  const auto& [game, solution, weak, pv] = answer;
  std::vector<std::string> left = drawn_board(answer);
  std::vector<std::string> right = columns_in_words(answer);
  if (game.shape().width() > widest_beside_words) {
    left.insert(left.end(), right.begin(), right.end());
    right.clear();
  }
  left.resize(std::max(left.size(), right.size()));
  right.resize(left.size());
  Table picture({Align::left});
  for (std::size_t line = 0; line < left.size(); ++line) picture.add_row({left[line], right[line]});
  const std::string line =
      pv && !game.over() ? fmt::format("best play: {}\n", pv_text(answer).value_or("unknown")) : "";
  return fmt::format("{} on {}\n\n{}\n{} for the {} player ({}){}\n{}{}\n", format_position(game),
                     describe(game.shape()), picture.text(1),
                     styled(value_in_words(solution.bounds, game, weak), Style::bold),
                     name_of(game.to_move()), disc_of(game.to_move()),
                     game.over() ? "; the game is over" : ", who is to move", line,
                     styled(effort_text(solution), Style::faint));
}

std::string table_heading(bool with_columns) {
  return styled(fmt::format(table_layout, "columns", "rows", "k", "winner", "last move", "score",
                            "time", with_columns ? "position, each column's score" : "position"),
                Style::bold);
}

std::string table_row(const Answer& answer) {
  const auto& [game, solution, weak, pv] = answer;
  const std::optional<Outcome> outcome = solution.bounds.outcome();
  std::string_view winner = outcome ? "draw" : "unknown";
  if (outcome == Outcome::win) winner = name_of(game.to_move());
  if (outcome == Outcome::loss) winner = name_of(opponent(game.to_move()));
  const std::optional<int> last = last_move(answer);
  const Shape shape = game.shape();
  const bool proven = proven_value(solution.bounds, weak).has_value();
  return fmt::format(table_layout, shape.width(), shape.height(), shape.k(), winner,
                     last ? std::to_string(*last) : "-",
                     proven ? plain_value(solution.bounds, weak)
                            : fmt::format("{} to {}", solution.bounds.lower.value(),
                                          solution.bounds.upper.value()),
                     format_duration(solution.time), format_position(game) + plain_columns(answer));
}

std::vector<std::string> disagreements(const Answer& answer, const Claim& claim) {
  const Solution& solution = answer.solution;
  const auto refutes = [&](Bounds bounds, int claimed) {
    const Score claimed_score(claimed);
    if (!answer.weak) return claimed_score < bounds.lower || claimed_score > bounds.upper;
    return claimed_score.outcome() < bounds.lower.outcome() ||
           claimed_score.outcome() > bounds.upper.outcome();
  };
  std::vector<std::string> faults;
  if (claim.score && refutes(solution.bounds, *claim.score)) {
    faults.push_back(fmt::format("{} was expected", *claim.score));
  }
  if (claim.outcome && solution.bounds.outcome() && solution.bounds.outcome() != claim.outcome) {
    faults.push_back(
        fmt::format("a {} was expected for the side to move", name_of(*claim.outcome)));
  }
  for (std::size_t index = 0; index < claim.columns.size(); ++index) {
    const std::optional<Bounds>& found = solution.columns[index];
    const std::optional<int>& claimed = claim.columns[index];
    if (claimed && (!found || refutes(*found, *claimed))) {
      faults.push_back(fmt::format("{} was expected in column {}", *claimed, index + 1));
    } else if (found && !claimed) {
      faults.push_back(fmt::format("column {} was expected to be full", index + 1));
    }
  }
  return faults;
}

std::string progress_text(const Solution& so_far) {
  return fmt::format("{}, {}", range_text(so_far.bounds), effort_text(so_far));
}

std::string searching_text(const Solution& so_far, Shape shape) {
  return so_far.searching.empty() ? "" : ", searching " + format_moves(so_far.searching, shape);
}

void report_damage(const solver::Journal& journal) {
  if (journal.damaged() == 0) return;
  report(fmt::format("dropped {} from the journal, as torn or damaged",
                     counted(journal.damaged(), "line")));
}

}  // namespace connectk::cli
