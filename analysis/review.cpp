#include "analysis/review.hpp"

#include <algorithm>
#include <utility>

#include "analysis/game_analysis.hpp"
#include "analysis/review_text.hpp"
#include "util/deadline.hpp"

namespace connectk::analysis {
namespace {

Cell landing(const Game& game, Column column) { return {column.index(), game.height_of(column)}; }

// The cells of the lines that a checker of `player` in this empty cell would complete.
std::vector<Cell> completed_by(const Game& game, Cell cell, Player player) {
  std::vector<Cell> cells;
  for (const LineId line : game.lines().through(cell)) {
    if (game.discs_on(line, player) != game.shape().k() - 1) continue;
    for (int n = 0; n < game.shape().k(); ++n) cells.push_back(game.lines()[line].cell(n));
  }
  return cells;
}

// Where `player` could win at once.
std::vector<Cell> winning_drops(const Game& game, Player player) {
  std::vector<Cell> cells;
  for (const Column column : game.legal_moves()) {
    if (game.would_win(column, player)) cells.push_back(landing(game, column));
  }
  return cells;
}

// The last mover's threats, if they cannot all be stopped: side by side, or one on top of another.
std::vector<Cell> unstoppable_threats(const Game& game) {
  const Player attacker = opponent(game.to_move());
  if (!winning_drops(game, game.to_move()).empty()) return {};
  std::vector<Cell> threats = winning_drops(game, attacker);
  if (threats.size() != 1) return threats;
  const Cell above{threats[0].column, threats[0].row + 1};
  if (above.row == game.shape().height() || completed_by(game, above, attacker).empty()) return {};
  return {threats[0], above};
}

Mistake marked(Mistake mistake, MistakeReason reason, const Game& game,
               const std::vector<Cell>& targets, Player owner) {
  mistake.reason = reason;
  mistake.targets = targets;
  std::vector<Cell>& cells = mistake.cells;
  for (const Cell target : targets) {
    for (const Cell cell : completed_by(game, target, owner)) cells.push_back(cell);
  }
  std::ranges::sort(cells);
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  return mistake;
}

// The simplest reason that holds. `game` stands before the move.
Mistake with_reason(Mistake mistake, Game game) {
  const Player rival = opponent(mistake.player);
  if (const auto wins = winning_drops(game, mistake.player); !wins.empty()) {
    return marked(mistake, MistakeReason::missed_win, game, wins, mistake.player);
  }
  game.play(Column(mistake.played.column));
  if (const auto wins = winning_drops(game, rival); !wins.empty()) {
    const auto old =
        std::ranges::find_if(wins, [&](Cell cell) { return cell.column != mistake.played.column; });
    if (old == wins.end())
      return marked(mistake, MistakeReason::under_winning_cell, game, wins, rival);
    return marked(mistake, MistakeReason::unblocked_threat, game, {*old}, rival);
  }
  for (const Column column : game.legal_moves()) {
    const Cell reply = game.play(column);
    if (const auto threats = unstoppable_threats(game); !threats.empty()) {
      mistake.reply = reply;
      return marked(mistake, MistakeReason::double_threat, game, threats, rival);
    }
    game.undo();
  }
  return mistake;
}

// Shares the time among the judging, the guesses and the lines.
class Reviewer {
 public:
  Reviewer(Coach& coach, const Game& game, const MoveLimits& limits,
           const Circumstances& circumstances)
      : coach_(coach),
        solver_(coach.solver_for(game.shape())),
        game_(game),
        given_(std::clamp(circumstances.given_moves, 0, static_cast<int>(game.moves().size()))),
        result_(circumstances.result.value_or(game.result())),
        stop_(limits.stop),
        deadline_(limits.move_time) {}

  Review run() {
    const Judgement judgement =
        judge(*solver_, game_, {.time_limit = deadline_.share(2, 3), .stop = stop_});
    const GameAnalysis analysis(judgement, game_.ply() - static_cast<int>(game_.moves().size()),
                                result_);
    add_values(analysis.values());

    for (Game game = game_; std::ssize(game.moves()) > given_;) {
      game.undo();
      const Verdict& verdict = judgement.moves[game.moves().size()];
      if (verdict.better) {
        add_mistake(mistake_at(game), *verdict.better, game);
      } else if (!verdict.kept_result()) {
        add_if_blunder(game);
        review_.complete = false;
      }
    }
    std::ranges::reverse(review_.mistakes);
    if (!review_.mistakes.empty() && review_.mistakes.back().move == analysis.deciding()) {
      review_.deciding = static_cast<int>(review_.mistakes.size()) - 1;
    }
    return review_;
  }

 private:
  void add_values(const std::vector<Bounds>& positions) {
    auto guesses_left =
        std::ranges::count_if(positions, [](Bounds bounds) { return !bounds.outcome(); });
    review_.complete = std::all_of(positions.begin() + given_, positions.end(),
                                   [](Bounds bounds) { return bounds.outcome().has_value(); });
    review_.values.resize(positions.size());
    const Deadline guessing(deadline_.share(1, 3));
    Estimator estimator(game_.shape());
    for (Game game = game_;; game.undo()) {
      const std::size_t move = game.moves().size();
      const int parts = positions[move].outcome() ? 1 : static_cast<int>(guesses_left--);
      const Value value =
          estimator.value_of(game, seen_by(game.to_move(), Player::first, positions[move]),
                             {guessing.share(1, parts), stop_});
      review_.values[move] = seen_by(Player::first, game.to_move(), value);
      if (move == 0) return;
    }
  }

  // All but the better move. Here and below, `game` stands before the move in question.
  Mistake mistake_at(const Game& game) const {
    const int move = static_cast<int>(game.moves().size());
    const auto for_mover = [&](const Value& value) {
      return seen_by(game.to_move(), Player::first, value);
    };
    const Mistake mistake{.move = move,
                          .player = game.to_move(),
                          .played = landing(game, game_.moves()[move]),
                          .before = for_mover(review_.values[move]),
                          .after = for_mover(review_.values[move + 1])};
    return with_reason(mistake, game);
  }

  void add_mistake(Mistake mistake, Column better, const Game& game) {
    mistake.better = landing(game, better);
    mistake.line = line_after(game, Column(mistake.played.column));
    mistake.better_line = line_after(game, better);
    mistake.better_line.insert(mistake.better_line.begin(), better);
    mistake.explanation = explain(mistake, game.shape());
    review_.mistakes.push_back(std::move(mistake));
  }

  // Where the outcome is out of reach, a plain oversight can still be proven worse than a move.
  void add_if_blunder(const Game& game) {
    Mistake mistake = mistake_at(game);
    if (mistake.reason == MistakeReason::forced_line) return;
    const Advice advice = coach_.advise(game, {deadline_.share(1, 4), stop_});
    if (!advice.hint) return;
    const Column better = advice.hint->column;
    const std::optional<Value>& value = advice.columns[better.index()];
    if (value && value->expected() > -1 && value->bounds.lower > mistake.after.bounds.upper) {
      mistake.before = *value;
      add_mistake(std::move(mistake), better, game);
    }
  }

  std::vector<Column> line_after(Game game, Column column) const {
    game.play(column);
    return best_line(*solver_, game, {.time_limit = deadline_.share(1, 4), .stop = stop_});
  }

  Coach& coach_;
  std::shared_ptr<Solver> solver_;
  const Game& game_;
  int given_;
  Result result_;
  std::stop_token stop_;
  Deadline deadline_;
  Review review_;
};

}  // namespace

Review review(Coach& coach, const Game& game, const MoveLimits& limits,
              const Circumstances& circumstances) {
  return Reviewer(coach, game, limits, circumstances).run();
}

}  // namespace connectk::analysis
