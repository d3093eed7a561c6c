#include "analysis/puzzle.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#include <connectk/notation.hpp>

#include "analysis/puzzle_attempt.hpp"
#include "analysis/puzzle_text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace connectk::analysis {
namespace {

using Kind = Goal::Kind;

// Knows a goal by its meaning, and nothing of the score that stands for it.
class PlainReferee {
 public:
  explicit PlainReferee(Shape shape) : grid_(test::grid_of(Game(shape))) {}

  // One grid serves every game of the shape, since it remembers its scores.
  void set_to(const Game& game) {
    for (; !moves_.empty(); moves_.pop_back()) grid_.lift(moves_.back());
    for (const Column column : game.moves()) grid_.drop(moves_.emplace_back(column.index()));
  }

  bool wins_within(int moves) {
    return moves > 0 && any_move([&](int column) { return move_wins_within(column, moves); });
  }

  bool meets(int column, Goal goal) {
    if (goal.kind == Kind::win) return move_wins_within(column, goal.moves);
    if (goal.kind == Kind::keep_win) return score_of(column) > 0;
    if (goal.kind == Kind::hold) return score_of(column) >= 0;
    return completes(column) || !after(column, [&] { return wins_within(goal.moves); });
  }

  int count_meeting(Goal goal) {
    int count = 0;
    for (int column = 0; column < grid_.width(); ++column) {
      if (grid_.has_room(column) && meets(column, goal)) ++count;
    }
    return count;
  }

  int score_of(int column) {
    return -after(column, [&] { return grid_.score(); });
  }

 private:
  template <class Test>
  bool any_move(Test test) {
    for (int column = 0; column < grid_.width(); ++column) {
      if (grid_.has_room(column) && test(column)) return true;
    }
    return false;
  }

  template <class Look>
  auto after(int column, Look look) -> decltype(look()) {
    grid_.drop(column);
    const auto seen = look();
    grid_.lift(column);
    return seen;
  }

  bool completes(int column) const {
    int row = 0;
    while (grid_.at(column, row) != '.') ++row;
    return grid_.in_line(column, row, grid_.discs() % 2 == 0 ? 'x' : 'o');
  }

  bool move_wins_within(int column, int moves) {
    if (completes(column)) return true;
    const auto escapes = [&](int reply) {
      return completes(reply) || !after(reply, [&] { return wins_within(moves - 1); });
    };
    return moves > 1 && after(column, [&] { return !grid_.full() && !any_move(escapes); });
  }

  test::Grid grid_;
  std::vector<int> moves_;
};

Game played_on(Game game, const std::vector<Column>& line) {
  for (const Column column : line) game.play(column);
  return game;
}

// Without a value the test has failed.
template <class Value>
Value sure(const std::optional<Value>& value) {
  if (!value) throw std::logic_error("a value is missing");
  return *value;
}

void check_claim(PlainReferee& referee, const Puzzle& puzzle) {
  const auto& [game, goal] = puzzle;
  referee.set_to(game);
  if (goal.kind == Kind::win) {
    CHECK(referee.wins_within(goal.moves));
    CHECK(!referee.wins_within(goal.moves - 1));
    CHECK(referee.count_meeting(goal) < std::ssize(game.legal_moves()));
  } else {
    CHECK(referee.count_meeting({Kind::survive, goal.moves}) == 1);
    CHECK(referee.count_meeting({Kind::survive, goal.moves - 1}) > 1);
  }
}

// Every move, in every position that right moves lead to.
void check_rulings(Coach& coach, PlainReferee& referee, const Puzzle& puzzle) {
  const auto& [game, goal] = puzzle;
  for (const Column column : game.legal_moves()) {
    INFO(format_position(game) << ", " << task_of(puzzle, false) << " Column " << column.number());
    referee.set_to(game);
    const Attempt ruled = attempt(coach, puzzle, column, {});
    const Game end = played_on(game, ruled.line);
    REQUIRE(ruled.line.front() == column);
    if (!referee.meets(column.index(), goal)) {
      const Score score(referee.score_of(column.index()));
      CHECK(ruled.ruling == (score > Score(0) ? Ruling::slower : Ruling::wrong));
      CHECK(ruled.worth == Bounds{score, score});
      CHECK(end.over());
      CHECK(final_score(end) == (end.to_move() == game.to_move() ? score : -score));
    } else if (goal.kind != Kind::win || game.would_win(column, game.to_move())) {
      CHECK(ruled.ruling == Ruling::solved);
    } else {
      REQUIRE(ruled.ruling == Ruling::right);
      REQUIRE(ruled.line.size() == 2);
      referee.set_to(end);
      CHECK(!referee.wins_within(goal.moves - 2));  // The defence was the longest.
      check_rulings(coach, referee, {end, {Kind::win, goal.moves - 1}});
    }
  }
}

Coach modest_coach() { return Coach({.memory = 1 << 20, .threads = 1}); }

}  // namespace

TEST_CASE("on small boards a puzzle's claim is true, and exactly the right moves are accepted") {
  std::set<std::pair<Kind, int>> seen;
  for (const Shape shape : {Shape(3, 3, 3), Shape(4, 3, 3), Shape(3, 4, 3), Shape(4, 4, 3),
                            Shape(6, 2, 3), Shape(9, 1, 3), Shape(4, 2, 2), Shape(4, 3, 4)}) {
    Coach coach = modest_coach();
    PlainReferee referee(shape);
    for (int level = 1; level <= 7; ++level) {
      for (const Theme theme : {Theme::attack, Theme::defence}) {
        const Puzzle puzzle = sure(make_puzzle({shape, level, Random::derive(1, level), theme}));
        INFO(describe(shape) << ": " << format_position(puzzle.game));
        seen.emplace(puzzle.goal.kind, puzzle.goal.moves);
        check_claim(referee, puzzle);
        if (puzzle.goal.kind != Kind::win) {
          CHECK(puzzle.goal.kind == Kind::hold);
          CHECK(referee.count_meeting(puzzle.goal) == 1);
        }
        const Walkthrough way = sure(walk_through(coach, puzzle, {}));
        CHECK(referee.meets(way.line.front().index(), puzzle.goal));
        CHECK(std::ssize(way.cells) >= shape.k());
        if (puzzle.goal.kind == Kind::win) {
          CHECK(std::ssize(way.line) == 2 * puzzle.goal.moves - 1);
          CHECK(played_on(puzzle.game, way.line).winning_cells() == way.cells);
        }
        check_rulings(coach, referee, puzzle);
      }
    }
  }
  for (int moves = 1; moves <= 3; ++moves) {
    CHECK(seen.contains({Kind::win, moves}));
    CHECK(seen.contains({Kind::hold, moves}));
  }
}

TEST_CASE("on large boards puzzles are as deep as their level, and their claims are true") {
  for (const auto& [shape, level] :
       {std::pair{Shape(), 6}, {Shape(12, 10, 5), 2}, {Shape(26, 18, 6), 1}}) {
    PlainReferee referee(shape);
    for (const Theme theme : {Theme::attack, Theme::defence}) {
      const Puzzle puzzle = sure(make_puzzle({shape, level, 1, theme}));
      INFO(describe(shape) << ": " << format_position(puzzle.game));
      CHECK(puzzle.goal.moves == moves_at_level(level));
      const Kind defence = shape == Shape() ? Kind::hold : Kind::survive;
      CHECK(puzzle.goal.kind == (theme == Theme::attack ? Kind::win : defence));
      check_claim(referee, puzzle);
    }
  }
}

TEST_CASE("a board on which no move can matter has no puzzle") {
  for (const Shape shape :
       {Shape(1, 1, 2), Shape(1, 9, 2), Shape(2, 1, 2), Shape(3, 3, 4), Shape(26, 18, 27)}) {
    CHECK(!make_puzzle({shape, 3}));
  }
}

TEST_CASE("a recipe always gives the same puzzle, and the days give different ones") {
  using namespace std::chrono;
  std::set<std::string> week;
  for (int day = 1; day <= 7; ++day) {
    const Recipe recipe = recipe_of_the_day(Shape(5, 4, 4), 2027y / February / day);
    CHECK(recipe.level == 3 + day);  // That month begins on a Monday.
    const Puzzle puzzle = sure(make_puzzle(recipe));
    const Puzzle again = sure(make_puzzle(recipe));
    CHECK(format_position(again.game) == format_position(puzzle.game));
    CHECK(again.goal == puzzle.goal);
    week.insert(format_position(puzzle.game));
  }
  CHECK(week.size() == 7);
}

TEST_CASE("a stop gives no puzzle, and no ruling that needs a search") {
  static std::stop_source stopped;
  stopped.request_stop();
  CHECK(!make_puzzle({Shape(26, 18, 6), 7}, stopped.get_token()));
  Coach coach = modest_coach();
  const Puzzle open{Game(Shape(9, 7, 4)), {Kind::keep_win, 3}};
  CHECK(attempt(coach, open, Column(4), {.stop = stopped.get_token()}).ruling == Ruling::unproven);
  CHECK(!walk_through(coach, open, {.stop = stopped.get_token()}));
}

TEST_CASE("a mistake becomes a goal that it misses and that another move meets") {
  Random random(5);
  std::set<Kind> seen;
  for (const Shape shape : {Shape(4, 4, 3), Shape(5, 4, 4), Shape(6, 2, 3)}) {
    Coach coach = modest_coach();
    PlainReferee referee(shape);
    for (const Game& game : test::random_endgames(shape, 40, random, 9)) {
      const Column played = random.pick(game.legal_moves());
      INFO(format_position(game) << ", column " << played.number());
      referee.set_to(game);
      const Score got(referee.score_of(played.index()));
      Score best = got;
      for (const Column column : game.legal_moves()) {
        best = std::max(best, Score(referee.score_of(column.index())));
      }
      const std::optional<Goal> goal = goal_missed_by(coach, game, played, {});
      REQUIRE(goal.has_value() == (got < best));
      if (!goal) continue;
      seen.insert(goal->kind);
      CHECK(!referee.meets(played.index(), *goal));
      CHECK(referee.count_meeting(*goal) > 0);
      if (got.outcome() != best.outcome()) {
        CHECK(goal->kind == (best > Score(0) ? Kind::keep_win : Kind::hold));
      }
      check_rulings(coach, referee, {game, *goal});
    }
  }
  CHECK(seen.size() == 4);
}

TEST_CASE("on a board that cannot be solved, a mistake's goal is one that can be judged") {
  Coach coach = modest_coach();
  const auto missed = [&](std::string_view moves, int played) {
    return goal_missed_by(coach, parse_position(moves, Shape(9, 9, 4)), Column(played), {});
  };
  CHECK(missed("445", 4) == Goal{Kind::survive, 2});
  CHECK(missed("4455", 0) == Goal{Kind::win, 2});
  CHECK(missed("12121", 8) == Goal{Kind::survive, 1});
}

}  // namespace connectk::analysis
