#include "analysis/coach.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <set>

#include <connectk/error.hpp>
#include <connectk/notation.hpp>

#include "analysis/reasons.hpp"
#include "analysis/review.hpp"
#include "analysis/review_text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace connectk::analysis {
namespace {

using namespace std::chrono_literals;
using Cells = std::vector<Cell>;

std::vector<Shape> small_shapes() {
  return {{4, 4, 3}, {4, 4, 4}, {5, 3, 3}, {7, 1, 3}, {2, 5, 3}, {1, 1, 2}};
}

template <class T>
T present(const std::optional<T>& maybe) {
  if (!maybe) throw Error("a value is missing");
  return *maybe;
}

Game random_game(Shape shape, int most_plies, Random& random) {
  Game game(shape);
  while (!game.over() && game.ply() < most_plies) game.play(random.pick(game.legal_moves()));
  return game;
}

Game cut(Game game, int moves) {
  while (std::ssize(game.moves()) > moves) game.undo();
  return game;
}

// Scores by brute force, which remembers positions from one game to the next.
class Oracle {
 public:
  explicit Oracle(Shape shape) : grid_(shape.width(), shape.height(), shape.k()) {}

  Score of(const Game& game) {
    for (const Column column : game.moves()) grid_.drop(column.index());
    const Score score(grid_.score());
    for (const Column column : game.moves()) grid_.lift(column.index());
    return score;
  }

  Score of_move(Game game, Column column) {
    game.play(column);
    return -of(game);
  }

 private:
  test::Grid grid_;
};

MoveLimits stopped() {
  static std::stop_source source;
  source.request_stop();
  return {.stop = source.get_token()};
}

void check_honest(const Value& value) {
  CHECK(value.estimate.has_value() != value.bounds.outcome().has_value());
  CHECK(std::abs(value.estimate.value_or(0)) < 1);
}

void check_holds(const Value& value, Score truth) {
  check_honest(value);
  CHECK(value.bounds.lower <= truth);
  CHECK(truth <= value.bounds.upper);
}

void check_best_play(Game game, const std::vector<Column>& line, Oracle& oracle) {
  for (const Column column : line) {
    CHECK(oracle.of_move(game, column) == oracle.of(game));
    game.play(column);
  }
  CHECK(game.over());
}

// Marks are on the board, one to a cell, and none hides a checker.
void check_marks(const Mistake& mistake, const Game& game) {
  std::set<Cell> marked;
  for (const Mark& mark : marks_of(mistake)) {
    REQUIRE(marked.insert(mark.cell).second);
    REQUIRE(mark.cell.row >= 0);
    REQUIRE(mark.cell.row < game.shape().height());
    CHECK(game.at(mark.cell).has_value() == (mark.kind == Mark::Kind::part));
  }
}

// After the plan's steps the targets are empty, and every other cell of the lines is the owner's.
void check_drawing(const Mistake& mistake, Game game) {
  check_marks(mistake, game);
  const bool own = name_of(mistake.reason).starts_with("missed_") ||
                   mistake.reason == MistakeReason::spoiled_threat;
  const Player owner = own ? mistake.player : opponent(mistake.player);
  const std::vector<Cell>& steps = mistake.plan.steps;
  if (!own) game.play(Column(mistake.played.column));
  if (!steps.empty()) CHECK(steps.front() == (own ? mistake.better : present(mistake.reply)));
  for (const Cell step : steps) CHECK(game.play(Column(step.column)) == step);
  CHECK(mistake.targets.empty() == (mistake.reason == MistakeReason::forced_line ||
                                    mistake.reason == MistakeReason::follow_up));
  for (const Cell cell : mistake.cells) {
    const bool target = std::ranges::count(mistake.targets, cell) > 0;
    CHECK(game.at(cell) == (target ? std::nullopt : std::optional(owner)));
  }
}

// The same checkers, without the moves that led there.
Game pasted(std::string_view moves, Shape shape) {
  const Game source = parse_moves(moves, shape);
  Discs discs(shape.cells());
  for (int column = 0; column < shape.width(); ++column) {
    for (int row = 0; row < shape.height(); ++row) {
      discs[shape.index_of({column, row})] = source.at({column, row});
    }
  }
  return {shape, discs};
}

// The game's last move, on a board that is quick to solve.
Mistake last_mistake(std::string_view moves, Shape shape) {
  Coach coach;
  const Review found = review(coach, parse_moves(moves, shape), {});
  const Mistake& mistake = found.mistakes[present(found.deciding)];
  REQUIRE(mistake.move == std::ssize(moves) - 1);
  return mistake;
}

}  // namespace

TEST_CASE("the coach's values and hint are exact with time, and true without") {
  Random random(1);
  for (const Shape shape : small_shapes()) {
    Coach coach;
    Oracle oracle(shape);
    for (int n = 0; n < 20; ++n) {
      const Game game = random_game(shape, random.below(shape.cells() + 1), random);
      const Advice hurried = coach.advise(game, stopped());
      const Advice advice = coach.advise(game, {});
      CHECK(advice.complete);
      CHECK(advice.position.bounds.score() == oracle.of(game));
      check_holds(hurried.position, oracle.of(game));
      for (int index = 0; index < shape.width(); ++index) {
        REQUIRE(advice.columns[index].has_value() == game.can_play(Column(index)));
        if (!advice.columns[index]) continue;
        CHECK(present(advice.columns[index]).bounds.score() == oracle.of_move(game, Column(index)));
        check_holds(present(hurried.columns[index]), oracle.of_move(game, Column(index)));
      }
      if (game.over()) {
        CHECK_THROWS_AS(coach.hint(game, {}), Error);
        continue;
      }
      CHECK(present(advice.hint).proven == oracle.of(game));
      CHECK(oracle.of_move(game, present(advice.hint).column) == oracle.of(game));
      if (present(hurried.hint).proven)
        CHECK(oracle.of_move(game, present(hurried.hint).column) == oracle.of(game));
    }
  }
}

TEST_CASE("a review finds just the moves that changed the result") {
  Random random(2);
  for (const Shape shape : small_shapes()) {
    Coach coach;
    Oracle oracle(shape);
    for (int n = 0; n < 20; ++n) {
      const Game game = random_game(shape, shape.cells() - n % 3, random);
      const Review hurried = review(coach, game, stopped());
      const Review found = review(coach, game, {});
      CHECK(found.complete);
      std::vector<int> changes;
      for (int move = 0; move <= game.ply(); ++move) {
        const Score score = oracle.of(cut(game, move));
        const Score for_first = move % 2 == 0 ? score : -score;
        CHECK(found.values[move].bounds.score() == for_first);
        check_holds(hurried.values[move], for_first);
        if (move > 0 && found.values[move].expected() != found.values[move - 1].expected()) {
          changes.push_back(move - 1);
        }
      }
      REQUIRE(found.mistakes.size() == changes.size());
      CHECK(found.deciding.value_or(-1) == std::ssize(changes) - 1);
      for (auto change = changes.begin(); const Mistake& mistake : found.mistakes) {
        CHECK(mistake.move == *change++);
        const Game before = cut(game, mistake.move);
        CHECK(mistake.before.bounds.score() ==
              oracle.of_move(before, Column(mistake.better.column)));
        CHECK(mistake.after.bounds.score() ==
              oracle.of_move(before, Column(mistake.played.column)));
        check_best_play(before, mistake.better_line, oracle);
        check_best_play(cut(game, mistake.move + 1), mistake.line, oracle);
        check_drawing(mistake, before);
      }
      for (const Mistake& mistake : hurried.mistakes) {
        const Game before = cut(game, mistake.move);
        check_holds(mistake.before, oracle.of_move(before, Column(mistake.better.column)));
        check_holds(mistake.after, oracle.of_move(before, Column(mistake.played.column)));
        CHECK(mistake.before.bounds.lower > mistake.after.bounds.upper);
      }
      if (hurried.deciding)
        CHECK(hurried.mistakes[present(hurried.deciding)].move == changes.back());
    }
  }
}

TEST_CASE("each kind of mistake gets its reason") {
  const Mistake missed = last_mistake("1212123", {4, 4, 4});
  CHECK(missed.reason == MistakeReason::missed_win);
  CHECK(missed.cells == Cells{{0, 0}, {0, 1}, {0, 2}, {0, 3}});
  CHECK(missed.explanation == "With column 3, red missed 4 in a row. Column 1 wins at once.");

  const Mistake unblocked = last_mistake("121213", {4, 4, 4});
  CHECK(unblocked.reason == MistakeReason::unblocked_threat);
  CHECK(unblocked.targets == Cells{{0, 3}});
  CHECK(unblocked.better == Cell{0, 3});

  const Mistake under = last_mistake("414344223", {4, 4, 4});
  CHECK(under.reason == MistakeReason::under_winning_cell);
  CHECK(under.targets == Cells{{2, 2}});

  const Mistake trap = last_mistake("2233", {5, 4, 4});
  CHECK(trap.reason == MistakeReason::double_threat);
  CHECK(trap.reply == Cell{3, 0});
  CHECK(trap.targets == Cells{{0, 0}, {4, 0}});
}

TEST_CASE("a game that starts from a set-up board is reviewed from there") {
  Game game = pasted("12121", {4, 4, 4});
  game.play(Column(2));
  Coach coach;
  const Review found = review(coach, game, {});
  REQUIRE(found.mistakes.size() == 1);
  CHECK(found.mistakes[0].move == 0);
  CHECK(found.mistakes[0].player == Player::second);
  CHECK(found.values.back().expected() == 1);
  CHECK(summary_of(found, game) == "the game turned on move 6, when black played column 3.");
  CHECK(heading_of(found.mistakes[0], game, "Bo") == "Move 6, Bo: A threat left open");
}

TEST_CASE("a missed block is mentioned in a position that was lost already") {
  Coach coach;
  const Shape shape(5, 4, 4);
  // Red's row is open at both ends.
  const Review ignored = review(coach, parse_moves("223344", shape), {});
  REQUIRE(ignored.remarks.size() == 1);
  CHECK(ignored.remarks[0].explanation ==
        "With column 4, black did not block red's line in column 1. "
        "Column 1 blocks it, though with best play the game was lost already.");
  CHECK(review(coach, parse_moves("223345", shape), {}).remarks.empty());
  CHECK(review(coach, parse_moves("223344", shape), {}, {.given_moves = 6}).remarks.empty());
}

TEST_CASE("the summary of a forfeit says how the game stood") {
  Coach coach;
  const auto summary = [&](std::string_view moves, Result result) {
    const Game game = parse_moves(moves, {4, 4, 4});
    return summary_of(review(coach, game, {}, {.result = result}), game);
  };
  CHECK(
      summary("12", Result::second_wins) ==
      "no move was a mistake. The forfeit decided the game: with best play, red still had a tie.");
  CHECK(summary("121213", Result::second_wins) ==
        "the coach found 1 mistake. "
        "The forfeit decided the game: with best play, red still had a win.");
  CHECK(summary("121213", Result::first_wins) ==
        "the game turned on move 6, when black played column 3. "
        "Black forfeited a game that was lost with best play.");
  CHECK(summary("1212131", Result::first_wins) ==
        "the game turned on move 6, when black played column 3.");
}

TEST_CASE("a waiting game is explained by its winning cell and its row") {
  Game game = pasted("3663663342274441374431", {});
  game.play(Column(5));
  Coach coach;
  const Review found = review(coach, game, {});
  REQUIRE(found.mistakes.size() == 1);
  CHECK(found.mistakes[0].explanation ==
        "With column 6, red let black play column 1 and count on the winning cell in column 5, "
        "row 2. Red cannot block it in time. As the board fills, red runs out of safe moves, and "
        "must play right under a cell where black wins. Row 2 is even, and when only one column "
        "is left, its even rows go to black. Column 1 keeps the win.");
  check_drawing(found.mistakes[0], cut(game, 0));
}

TEST_CASE("an ending names the move of the win, counting the checkers of a set-up board") {
  const Game before = pasted("3663663342274441374431", {});
  Coach coach;
  for (const bool own : {false, true}) {
    Game game = before;
    game.play(Column(5));
    Mistake mistake = review(coach, game, {}).mistakes.at(0);
    if (own) mistake.line.clear();
    const std::size_t moves = own ? mistake.better_line.size() : 1 + mistake.line.size();
    mistake.cells = mistake.targets = {};
    mistake = with_ending(mistake, before);
    REQUIRE(mistake.reason == (own ? MistakeReason::missed_ending : MistakeReason::lost_ending));
    CHECK_THAT(explain(mistake, before),
               test::says("by move " + std::to_string(22 + moves) + " at the latest"));
    check_drawing(mistake, before);
  }
}

TEST_CASE("on a board too large to solve, the coach keeps to its time and only guesses") {
  const Shape shape(20, 15, 5);
  const Game game = parse_moves("10,1,11,1,12,1,13,2,14", shape);
  Coach coach;
  // No search of this board would ever end, but for its limit.
  const Advice advice = coach.advise(Game(shape), {.move_time = 50ms});
  const Review found = review(coach, game, {.move_time = 100ms});

  CHECK_FALSE(advice.complete);
  CHECK_FALSE(present(advice.hint).proven);
  for (const std::optional<Value>& value : advice.columns) {
    CHECK(describe(present(value), Game(shape)).starts_with("looks "));
  }
  CHECK_FALSE(found.complete);
  CHECK(found.values.front().estimate);
  CHECK(found.values.back().expected() == 1);
  for (const Value& value : found.values) check_honest(value);
}

TEST_CASE("on such a board a plain oversight is still shown, but not said to have decided") {
  Coach coach;
  const Game game = parse_moves("1,12,1,2,1,7,1,5,1", {12, 10, 5});
  // A slow machine needs more rounds, each of which goes on where the last stopped.
  Review found;
  for (int round = 0; round < 100 && found.mistakes.empty(); ++round) {
    found = review(coach, game, {.move_time = 1s});
  }
  REQUIRE(found.mistakes.size() == 1);
  CHECK(found.mistakes[0].explanation ==
        "With column 5, black did not block red's line in column 1. "
        "Column 1 lasts longer, and may hold.");
  CHECK_FALSE(found.deciding);
}

TEST_CASE("the middle of a large empty board looks even") {
  for (const Shape shape : {Shape(12, 10, 5), Shape(9, 7, 5)}) {
    Game game(shape);
    game.play(shape.nth_from_centre(0));
    CHECK(looks_even(Estimator(shape).value_of(game, {Score(-1), Score(1)}, {})));
  }
}

TEST_CASE("words for a value say no more than is proven") {
  const Game game;
  CHECK(describe(Value{{Score(18), Score(18)}}, game) == "win in 4");
  CHECK(describe(Value{{Score(1), Score(18)}}, game) == "win");
  CHECK(describe(Value{{Score(0), Score(0)}}, game) == "tie");
  CHECK(describe(Value{{Score(0), Score(18)}, 0.9}, game) == "looks good");
}

}  // namespace connectk::analysis
