#include "analysis/review.hpp"

#include <algorithm>
#include <utility>

#include "analysis/game_analysis.hpp"
#include "analysis/reasons.hpp"
#include "analysis/review_text.hpp"
#include "util/deadline.hpp"

namespace connectk::analysis {
namespace {

// Shares the time among the judging, the guesses, the reasons and the lines.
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
      Mistake mistake = mistake_at(game);
      if (verdict.better) {
        mistake.better = landing(game, *verdict.better);
        const bool deciding = mistake.move == analysis.deciding();
        review_.mistakes.push_back(finished(std::move(mistake), game, deciding));
      } else if (verdict.kept_result()) {
        add_if_oversight(std::move(mistake), game);
      } else {
        add_if_blunder(std::move(mistake), game);
        review_.complete = false;
      }
    }
    std::ranges::reverse(review_.mistakes);
    std::ranges::reverse(review_.remarks);
    if (!review_.mistakes.empty() && review_.mistakes.back().move == analysis.deciding()) {
      review_.deciding = static_cast<int>(review_.mistakes.size()) - 1;
    }
    for (const Player player : {Player::first, Player::second}) {
      if (!game_.over() && result_ == win_for(opponent(player))) review_.forfeited = player;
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
    return with_plain_reason(mistake, game);
  }

  // The lines come first, since a search for a plan may use up its time and find none.
  Mistake finished(Mistake mistake, const Game& game, bool deciding = false) const {
    mistake.line = line_after(game, Column(mistake.played.column));
    add_better_line(mistake, game);
    if (mistake.reason == MistakeReason::forced_line) {
      const Cell better = mistake.better;
      mistake = with_plan(mistake, game, deciding, *solver_, {deadline_.share(1, 2), stop_});
      if (mistake.better != better) add_better_line(mistake, game);
    }
    if (mistake.reason == MistakeReason::forced_line) mistake = with_ending(mistake, game);
    mistake.explanation = explain(mistake, game);
    return mistake;
  }

  void add_better_line(Mistake& mistake, const Game& game) const {
    const Column better(mistake.better.column);
    mistake.better_line = line_after(game, better);
    mistake.better_line.insert(mistake.better_line.begin(), better);
  }

  Advice advice_at(const Game& game) const {
    return coach_.advise(game, {deadline_.share(1, 4), stop_});
  }

  // Where the outcome is out of reach, a plain oversight can still be proven worse than a move.
  void add_if_blunder(Mistake mistake, const Game& game) {
    if (mistake.reason == MistakeReason::forced_line) return;
    const Advice advice = advice_at(game);
    if (!advice.hint) return;
    const Column better = advice.hint->column;
    const std::optional<Value>& value = advice.columns[better.index()];
    if (value && value->expected() > -1 && value->bounds.lower > mistake.after.bounds.upper) {
      mistake.before = *value;
      mistake.better = landing(game, better);
      review_.mistakes.push_back(finished(std::move(mistake), game));
    } else {
      add_if_oversight(std::move(mistake), game);
    }
  }

  // A win or a block that was there to take, or a safe move in place of one under a threat.
  void add_if_oversight(Mistake mistake, const Game& game) {
    const bool must_block = !winning_drops(game, opponent(mistake.player)).empty();
    if (mistake.reason == MistakeReason::under_winning_cell && !must_block) {
      const Advice advice = advice_at(game);
      if (!advice.hint) return;
      const std::optional<Value>& value = advice.columns[advice.hint->column.index()];
      if (!value || value->bounds.lower <= mistake.after.bounds.upper) return;
      mistake.before = *value;
      mistake.better = landing(game, advice.hint->column);
    } else if (mistake.reason == MistakeReason::missed_win ||
               mistake.reason == MistakeReason::unblocked_threat) {
      // Whoever took one of two wins, or blocked one of two threats, overlooked nothing.
      if (game.would_win(Column(mistake.played.column), mistake.plan.owner)) return;
      mistake.better = mistake.targets.front();
    } else {
      return;
    }
    review_.remarks.push_back(finished(std::move(mistake), game));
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
