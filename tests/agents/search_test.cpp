// The searchers' parts.
#include <map>

#include <connectk/notation.hpp>

#include "agents/search/depth_search.hpp"
#include "agents/search/endgame_solver.hpp"
#include "agents/search/playout.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace connectk::test {
namespace {

void check_against_grid(const LaneBoard& board, const Game& game) {
  const Grid grid = grid_of(game);
  bool same = board.ply() == game.ply();
  for (const Player player : {Player::first, Player::second}) {
    const LaneBoard::Threats& threats = board.threats_of(player);
    for (int column = 0; column < grid.width(); ++column) {
      const int height = game.height_of(Column(column));
      LaneBoard::Levels levels = 0;
      for (int row = height; row < game.shape().height(); ++row) {
        if (grid.in_line(column, row, "xo"[index_of(player)])) levels |= 1U << (row - height);
      }
      same = same && threats.levels[column] == levels &&
             threats.playable.test(column) == ((levels & 1) != 0) &&
             threats.one_up.test(column) == ((levels & 2) != 0) &&
             (threats.ever.test(column) || levels == 0) &&
             board.legal_moves().test(column) == grid.has_room(column);
    }
  }
  INFO(describe(game.shape()) << ": " << format_moves(game.moves(), game.shape()));
  REQUIRE(same);
}

TEST_CASE("the lanes find the threats that the plain grid finds, and take moves back") {
  Random random(5);
  for (const Shape shape : awkward_shapes()) {
    Game game(shape);
    LaneBoard board(game);
    while (board.safe_moves().any() && game.ply() + 1 < shape.cells()) {
      const LaneBoard::AllThreats before = board.threats();
      const Column trial = any_of(board.safe_moves(), shape.width(), random);
      board.play(trial);
      board.undo(trial, before);
      const Column column = any_of(board.safe_moves(), shape.width(), random);
      board.play(column);
      game.play(column);
      if (game.ply() % (1 + shape.cells() / 40) == 0) check_against_grid(board, game);
    }
    check_against_grid(LaneBoard(game), game);
  }
}

// From the referee's counts, with a weight of its own for each kind of window.
int closers_lead(const Game& game, const RoleWeights& weights) {
  const Shape shape = game.shape();
  const Player closer = player_at(shape.cells() - 1);
  int lead = 0;
  for (int index = 0; index < game.lines().size(); ++index) {
    const auto id = static_cast<LineId>(index);
    const Line line = game.lines()[id];
    const Player owner = game.discs_on(id, closer) > 0 ? closer : opponent(closer);
    const int holes = shape.k() - game.discs_on(id, owner);
    if (holes == 0 || holes == shape.k() || game.discs_on(id, opponent(owner)) > 0) continue;
    int timely = 0;
    for (int n = 0; n < shape.k(); ++n) {
      const Cell cell = line.cell(n);
      if (!game.at(cell) && player_at(shape.cells() - shape.height() + cell.row) == owner) ++timely;
    }
    const Weights& own = owner == closer ? weights.closer : weights.opener;
    const int lack = std::min(holes, 4) - 1;
    const int slant = line.direction == Direction::horizontal ? own.row[lack] : own.diagonal[lack];
    const int worth = line.direction == Direction::vertical
                          ? own.stack[lack]
                          : slant + own.timely[lack] * timely / holes;
    lead += owner == closer ? worth : -worth;
  }
  return lead;
}

TEST_CASE("the windows' running sum equals a count from scratch") {
  Random random(4);
  for (const Shape shape : awkward_shapes()) {
    INFO(describe(shape));
    Game game(shape);
    LineWindows windows(shape, fitted_weights);
    while (!game.over()) {
      const Player player = game.to_move();
      const Cell cell = game.play(random.pick(game.legal_moves()));
      windows.place(cell, opponent(player));
      windows.lift(cell, opponent(player));
      windows.place(cell, player);
      if (game.over() || game.ply() % (1 + shape.cells() / 20) == 0) {
        REQUIRE(windows.closers_lead() == closers_lead(game, fitted_weights));
      }
    }
    game.undo();
    windows.set_to(game);
    const Column column = game.legal_moves().front();
    windows.place({column.index(), game.height_of(column)}, game.to_move());
    windows.rewind();
    CHECK(windows.closers_lead() == closers_lead(game, fitted_weights));
  }
}

TEST_CASE("a lone threat wins by zugzwang only on a row that falls to its owner") {
  // The first player's only threat is in column 4, on the second row or the third.
  const auto wins = [](std::string_view moves, Shape shape) {
    const LaneBoard board(parse_moves(moves, shape));
    REQUIRE(board.their_threats().ever == ColumnSet::single(3));
    REQUIRE(board.own_threats().ever.none());
    return Evaluation(shape, {{.zugzwang = 1}, {.zugzwang = 1}}).lead(board) == -1;
  };
  const std::string_view second_row = "2113263";
  const std::string_view third_row = "21321317273";
  for (const Shape shape : {Shape(7, 6, 4), Shape(7, 5, 4), Shape(8, 5, 4)}) {
    const bool odd_rows_are_firsts = shape != Shape(8, 5, 4);
    CHECK(wins(third_row, shape) == odd_rows_are_firsts);
    CHECK(wins(second_row, shape) != odd_rows_are_firsts);
  }
}

TEST_CASE("a playout does not waste a threat while it has another move") {
  // Of two moves only one keeps the threat, so a playout must go on as one does after that move.
  Random random(6);
  const Shape shape(5, 4, 4);
  int checked = 0;
  while (checked < 20) {
    const std::optional<Game> game = random_open_game(shape, shape.cells() - 4, random);
    if (!game) continue;
    LaneBoard board(*game);
    const ColumnSet waits = board.safe_moves() & ~board.own_threats().one_up;
    if (board.own_threats().playable.any() || board.safe_moves().count() != 2) continue;
    if (waits.count() != 1) continue;
    ++checked;
    LaneBoard waited = board;
    waited.play(Column(waits.lowest()));
    Random twin = random;
    CHECK(Score(static_cast<int>(play_out(board, random))) ==
          -Score(static_cast<int>(play_out(waited, twin))));
    CHECK(board.ply() == waited.ply());
  }
}

TEST_CASE(
    "whenever the endgame solver is cut short, its bounds hold and its moves keep the outcome") {
  const Shape shape = GENERATE(Shape(), Shape(5, 4, 4), Shape(4, 4, 3), Shape(9, 7, 5));
  const auto engine = solver::make_engine(shape, {.memory = 1 << 20});
  Random random(7);
  int open_questions = 0;
  for (int games = 0; games < 25;) {
    const std::optional<Game> game = random_open_game(shape, shape.cells() - 11, random);
    if (!game) continue;
    const LaneBoard board(*game);
    if (board.own_threats().playable.any() || board.safe_moves().none()) continue;
    ++games;
    INFO(describe(shape) << ": " << format_moves(game->moves(), shape));
    Grid grid = grid_of(*game);
    const Score score(grid.score());
    std::map<int, Score> scores;
    board.safe_moves().for_each([&](int column) {
      grid.drop(column);
      scores[column] = Score(-grid.score());
      grid.lift(column);
    });

    EndgameSolver endgame(*game, Evaluation(shape).ordered(board, board.safe_moves()));
    for (bool exact = false; !exact;) {
      const Column favourite = any_of(board.safe_moves(), shape.width(), random);
      endgame.advance(*engine, favourite, Budget().part(1));
      const auto [lower, upper] = endgame.bounds();
      REQUIRE((lower <= score && score <= upper));
      exact = lower == upper;
      open_questions += exact ? 0 : 1;

      Score best(-shape.cells());
      endgame.moves_worth_playing().for_each([&](int c) { best = std::max(best, scores.at(c)); });
      if (exact || lower >= Score(0)) {
        REQUIRE_FALSE(endgame.moves_worth_playing().several());
        REQUIRE(best >= lower);
      } else {
        REQUIRE(best.outcome() == score.outcome());
      }
    }
  }
  CHECK(open_questions > 0);
}

TEST_CASE("positions have the same key only if they are the same") {
  Random random(8);
  // The second has a column that begins in one word and ends in the next.
  const Shape shape = GENERATE(Shape(3, 3, 4), Shape(4, 20, 30));
  std::map<std::vector<std::uint64_t>, Discs> seen;
  for (int games = 0; games < 20; ++games) {
    Game game(shape);
    PositionKey key(game);
    for (Discs discs(shape.cells()); !game.over();) {
      const Player player = game.to_move();
      const Cell cell = game.play(random.pick(game.legal_moves()));
      discs[shape.index_of(cell)] = player;
      key.flip(cell, player);
      const std::vector words(key.words().begin(), key.words().end());
      REQUIRE(std::ranges::equal(words, PositionKey(game).words()));
      REQUIRE(seen.try_emplace(words, discs).first->second == discs);
    }
  }
}

TEST_CASE("a cleared table stays empty, even when its count of games wraps round") {
  const PositionKey empty{Game()};
  const PositionKey key(parse_moves("44", Shape()));
  ValueTable table(Shape(), 4);
  table.store(key, {.value = 7});
  REQUIRE(table.find(key).value_or(Finding()).value == 7);
  int found = 0;
  for (int game = 0; game < 70'000; ++game) {
    table.clear();
    found += table.find(key) || table.find(empty) ? 1 : 0;
  }
  CHECK(found == 0);
}

}  // namespace
}  // namespace connectk::test
