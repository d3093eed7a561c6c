// The referee and the line tables, judged by the plain grid.
#include <fstream>
#include <limits>
#include <map>
#include <set>

#include <connectk/error.hpp>
#include <connectk/notation.hpp>
#include <connectk/score.hpp>

#include "core/board_spec.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "util/text.hpp"

namespace connectk::test {
namespace {

std::vector<std::pair<int, int>> as_pairs(const std::vector<Cell>& cells) {
  std::vector<std::pair<int, int>> pairs;
  pairs.reserve(cells.size());
  for (const Cell cell : cells) pairs.emplace_back(cell.column, cell.row);
  return pairs;
}

char mark_of(std::optional<Player> player) {
  if (!player) return '.';
  return *player == Player::first ? 'x' : 'o';
}

Result result_of(const Grid& grid) {
  if (grid.winning_cells().empty()) return grid.full() ? Result::draw : Result::open;
  return grid.discs() % 2 == 1 ? Result::first_wins : Result::second_wins;
}

void require_same(const Game& game, const Grid& grid) {
  const Result result = result_of(grid);
  REQUIRE(game.result() == result);
  REQUIRE(game.ply() == grid.discs());
  REQUIRE(as_pairs(game.winning_cells()) == grid.winning_cells());
  std::vector<Column> legal;
  bool same_discs = true;
  bool same_wins = true;
  for (int column = 0; column < grid.width(); ++column) {
    for (int row = 0; row < game.shape().height(); ++row) {
      same_discs &= mark_of(game.at({column, row})) == grid.at(column, row);
    }
    if (result != Result::open || !grid.has_room(column)) continue;
    legal.emplace_back(column);
    for (const Player player : {Player::first, Player::second}) {
      same_wins &= game.would_win(Column(column), player) ==
                   grid.in_line(column, game.height_of(Column(column)), mark_of(player));
    }
  }
  REQUIRE(same_discs);
  REQUIRE(same_wins);
  REQUIRE(game.legal_moves() == legal);
}

std::string refusal_of(std::string_view moves, Shape shape = {}) {
  try {
    parse_moves(moves, shape);
  } catch (const Error& error) {
    return error.what();
  }
  return "no refusal";
}

}  // namespace

TEST_CASE("a game agrees with the grid through random moves and undos") {
  Random random(1);
  std::set<Result> endings;
  for (const Shape shape : awkward_shapes()) {
    INFO(describe(shape));
    for (int round = 0; round < 2 + 300 / shape.cells(); ++round) {
      Game game(shape);
      Grid grid = grid_of(game);
      const auto undo = [&] {
        grid.lift(game.moves().back().index());
        game.undo();
        require_same(game, grid);
      };
      while (!game.over()) {
        const Column column = random_move(game, round % 2 == 0, random);
        const Cell expected{column.index(), game.height_of(column)};
        REQUIRE(game.play(column) == expected);
        REQUIRE(game.last_cell() == expected);
        grid.drop(column.index());
        require_same(game, grid);
        if (random.below(8) == 0) undo();
      }
      endings.insert(game.result());
      undo();
    }
  }
  CHECK(endings == std::set{Result::first_wins, Result::second_wins, Result::draw});
}

TEST_CASE("a refused move or undo changes nothing") {
  Game game = parse_moves("111111", {});
  for (const int index : {0, -1, 7, std::numeric_limits<int>::max()}) {
    CHECK_THROWS_AS(game.play(Column(index)), Error);
    require_same(game, grid_of(parse_moves("111111", {})));
  }
  Game empty;
  CHECK_THROWS_WITH(empty.undo(), says("no move to take back"));
  CHECK_FALSE(empty.last_cell());
}

TEST_CASE("a copy of a game outlives the original") {
  auto original = std::make_unique<Game>(parse_moves("1212", {5, 4, 3}));
  Game copy = *original;
  original->play(Column(4));
  original.reset();
  copy.play(Column(0));
  CHECK(copy.winner() == Player::first);
  CHECK(copy.winning_cells() == std::vector<Cell>{{0, 0}, {0, 1}, {0, 2}});
}

TEST_CASE("endings that are easy to misjudge") {
  std::ifstream file(CONNECTK_SOURCE_DIR "/tests/data/endings.tsv");
  std::string line;
  std::getline(file, line);
  int games = 0;
  for (; std::getline(file, line); ++games) {
    INFO(line);
    const auto fields = split(line, '\t');
    const auto [width, height] = parse_board(fields.at(0));
    const Game game = parse_moves(fields.at(2), {width, height, std::stoi(std::string(fields[1]))});
    const std::map<Result, std::string> names{{Result::open, "open"},
                                              {Result::first_wins, "first"},
                                              {Result::second_wins, "second"},
                                              {Result::draw, "draw"}};
    CHECK(names.at(game.result()) == std::string(fields.at(3)));
    if (game.over()) CHECK(final_score(game).value() == std::stoi(std::string(fields.at(4))));
    require_same(game, grid_of(game));
  }
  CHECK(games == 9);
}

TEST_CASE("a board is columns, a sign and rows, and may be a range") {
  for (const char* text : {"7x6", "7X6", "7×6", "7 x 6"}) {
    CHECK(describe(parse_board(text)) == "7 columns x 6 rows");
  }
  const auto [widths, heights] = parse_board_range("4..8x1..1000000000");
  CHECK(widths.first == 4);
  CHECK(widths.size() == 5);
  CHECK(heights.size() == 1'000'000'000);
  CHECK_THROWS_WITH(parse_board("76"), says("COLUMNSxROWS"));
  CHECK_THROWS_WITH(parse_board("0x6"), says("the width"));
  CHECK_THROWS_WITH(parse_board("7x6x4"), says("played on a flat board"));
  CHECK_THROWS_WITH(parse_board("4..8x6"), says("expected one board"));
  CHECK_THROWS_WITH(parse_board_range("8..4x6"), says("write 4..8"));
}

TEST_CASE("shapes stop at the stated limits") {
  CHECK(Shape(26, 18, 2).cells() == 468);
  CHECK(Shape::playable(18, 26, 4));
  for (const auto& [width, height] : {std::pair{0, 6}, {7, 0}, {27, 1}, {1, 27}, {26, 19}}) {
    CHECK_THROWS_WITH(Shape(width, height, 4), says("each side must be 1 to 26"));
  }
  CHECK_THROWS_WITH(Shape(7, 6, 1), says("k is 1"));
  CHECK(describe(Shape(1, 6, 3)) == "1 column x 6 rows, 3 in a row");
}

TEST_CASE("columns are ordered from the centre, the left one first") {
  const auto order = [](Shape shape) {
    std::vector<Column> columns(shape.width());
    for (int n = 0; n < shape.width(); ++n) columns[n] = shape.nth_from_centre(n);
    return format_moves(columns, shape);
  };
  CHECK(order({7, 6, 4}) == "4352617");
  CHECK(order({6, 6, 4}) == "342516");
  CHECK(order({1, 6, 4}) == "1");
}

TEST_CASE("a score gives back the move that wins") {
  for (const Shape shape : awkward_shapes()) {
    for (int move = 1; move <= shape.cells(); ++move) {
      const Score score = Score::win_on_move(move, shape);
      const Player winner = player_at(move - 1);
      REQUIRE(score.outcome() == Outcome::win);
      REQUIRE(score.last_move(winner, shape) == move);
      REQUIRE((-score).last_move(opponent(winner), shape) == move);
    }
    CHECK(Score(0).last_move(Player::first, shape) == shape.cells());
  }
}

TEST_CASE("scores are told in the winner's own moves") {
  CHECK(describe(Score(1), Game()) == "win in 21");
  CHECK(describe(Score(18), parse_moves("121212", {})) == "win in 1");
  CHECK(describe(Score(-18), parse_moves("44335", {})) == "loss in 1");
  CHECK(describe(Score(0), Game()) == "draw");
  CHECK(describe(Score(-18), parse_moves("1212121", {})) == "loss");
}

TEST_CASE("moves are read back as they were written") {
  Random random(2);
  for (const Shape shape : awkward_shapes()) {
    Game game(shape);
    while (true) {
      const std::string text = format_moves(game.moves(), shape);
      INFO(describe(shape) << ": " << text);
      REQUIRE(std::ranges::equal(parse_moves(text, shape).moves(), game.moves()));
      if (game.over() || game.ply() == 30) break;
      game.play(random.pick(game.legal_moves()));
    }
  }
  CHECK(format_moves({}, {}) == "start");
  CHECK(format_moves(parse_moves(" 4, 4 ,5,3\r\n", {}).moves(), {}) == "4453");
  CHECK(format_moves(parse_moves("10,4,12", {12, 6, 4}).moves(), {12, 6, 4}) == "10,4,12");
  CHECK(parse_moves("12", {12, 6, 4}).ply() == 1);
}

TEST_CASE("each kind of bad move has its own message, with the move's number") {
  CHECK_THAT(refusal_of("448"), says("move 3: column 8 is off the board"));
  CHECK_THAT(refusal_of("0"), says("move 1: column 0 is off the board"));
  CHECK_THAT(refusal_of("4,12"), says("move 2: column 12 is off the board"));
  CHECK_THAT(refusal_of("4,99999999999999999999"), says("move 2: column '9999"));
  CHECK_THAT(refusal_of("4453", {12, 6, 4}), says("put commas between the moves"));
  CHECK_THAT(refusal_of("4444444"), says("move 7: column 4 is full"));
  CHECK_THAT(refusal_of("44?3"), says("move 3: stray character '?'"));
  CHECK_THAT(refusal_of("4é"), says("move 2: stray character 'é'"));
  CHECK_THAT(refusal_of("4\x1b"), says("move 2: stray character '\\x1b'"));
  CHECK_THAT(refusal_of("4,-1"), says("move 2: stray character '-'"));
  CHECK_THAT(refusal_of("4,,5"), says("move 2: a column is missing"));
  CHECK_THAT(refusal_of("12121213"), says("move 8: the game ended with a win on move 7"));
  CHECK_THAT(refusal_of("111", {1, 2, 2}), says("move 3: the game ended with a full board"));
}

}  // namespace connectk::test
