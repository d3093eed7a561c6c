// What is said of a game that is judged only in part. test_referee.py checks whole events.
#include "analysis/judge.hpp"
#include "analysis/game_analysis.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace connectk::analysis {
namespace {

Score score_after(test::Grid& grid, Column column) {
  grid.drop(column.index());
  const Score score(-grid.score());
  grid.lift(column.index());
  return score;
}

void check_claims(const Game& game, const Judgement& judgement, test::Grid& grid) {
  const std::size_t opening = game.moves().size() - judgement.moves.size();
  for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
    const Column played = game.moves()[ply];
    if (ply >= opening) {
      const Verdict& move = judgement.moves[ply - opening];
      const Score before(grid.score());
      const Score after = score_after(grid, played);
      CHECK((move.before.lower <= before && before <= move.before.upper));
      CHECK_FALSE((after == before ? move.lowered_score() : move.kept_score()));
      CHECK_FALSE(
          (after.outcome() == before.outcome() ? move.changed_result() : move.kept_result()));
      if (move.better)
        CHECK(score_after(grid, *move.better).outcome() >= move.before.lower.outcome());
    }
    grid.drop(played.index());
  }
  for (auto ply = game.moves().size(); ply-- > 0;) grid.lift(game.moves()[ply].index());
}

TEST_CASE("a judgement claims only what is true, however little time it has, and can go on") {
  const Shape shape(4, 4, 3);
  constexpr int opening = 4;
  test::Grid grid(4, 4, 3);
  Solver solver(shape, {.memory = 1 << 20, .threads = 1});
  Random random(6);
  int partial = 0;
  for (int round = 0; round < 12; ++round) {
    Game game(shape);
    while (!game.over()) game.play(random.pick(game.legal_moves()));
    Judgement judgement = Judgement::blank(shape, game.ply() - opening);
    for (const int microseconds : {0, 30, 300}) {
      judgement = judge_further(solver, game, judgement,
                                {.time_limit = std::chrono::microseconds(microseconds)});
      check_claims(game, judgement, grid);
      if (!judgement.complete()) ++partial;
    }
    judgement = judge_further(solver, game, judgement);
    check_claims(game, judgement, grid);
    CHECK(judgement.complete());
  }
  CHECK(partial > 0);
}

// A letter a position, for the first player: a win, a draw, a loss or unknown.
GameAnalysis analysis_of(std::string_view outcomes, Result result) {
  Judgement judgement;
  for (const char letter : outcomes) {
    const Score score(static_cast<int>(std::string_view("ldw").find(letter)) - 1);
    const Bounds value = letter == '?' ? Bounds{Score(-9), Score(9)} : Bounds{score, score};
    const Player mover = player_at(static_cast<int>(judgement.positions.size()));
    const Bounds bounds = seen_by(mover, Player::first, value);
    if (!judgement.positions.empty())
      judgement.moves.push_back({judgement.positions.back(), -bounds});
    judgement.positions.push_back(bounds);
  }
  return {judgement, 0, result};
}

TEST_CASE("the deciding mistake is the last, and only if the result is proven to have stood") {
  CHECK(analysis_of("wlwwww", Result::first_wins).deciding() == 1);
  CHECK(analysis_of("??wddd", Result::draw).deciding() == 2);
  CHECK(analysis_of("wllll", Result::open).mistakes() == std::vector{0});
  CHECK(analysis_of("wlwww", Result::open).deciding() == 1);
  CHECK_FALSE(analysis_of("wl??ww", Result::first_wins).deciding());
  CHECK_FALSE(analysis_of("wwwwww", Result::first_wins).deciding());

  const GameAnalysis forfeit = analysis_of("ddwww", Result::second_wins);
  CHECK_FALSE(forfeit.deciding());
  CHECK(forfeit.threw_win(Player::first));
  CHECK_FALSE(forfeit.lost_draw(Player::first));
  CHECK_FALSE(analysis_of("???ww", Result::first_wins).lost_draw(Player::second));
}

}  // namespace
}  // namespace connectk::analysis
