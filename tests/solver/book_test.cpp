// Books as the solver meets them. Files, kills and merging are in tests/cli/test_book.py.
#include "solver/book/builder.hpp"

#include <map>
#include <stdexcept>

#include <connectk/notation.hpp>

#include "solver/book/journal.hpp"
#include "solver/bytes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/scratch.hpp"
#include "util/file.hpp"

namespace connectk::test {
namespace {

using solver::Book;
using solver::book_key;
using solver::BookScores;

SolverOptions plain() { return {.memory = 4 << 20, .threads = 2, .use_book = false}; }

template <class Result>
Result finished(std::optional<Result> result) {
  if (!result) throw std::logic_error("the work was stopped");
  return std::move(*result);
}

Book built(const solver::BookPlan& plan) {
  const Scratch journal;
  return finished(build_book(plan, journal.path(), {plain()}));
}

Solver solver_with(const Book& book) {
  const Scratch file;
  book.write(file.path());
  return Solver(book.header().shape, {plain().memory, 1, true, file.path()});
}

}  // namespace

TEST_CASE("a book keeps every score, for a position and its mirror image alone") {
  Random random(1);
  for (const Shape shape : awkward_shapes()) {
    INFO(describe(shape));
    std::map<solver::BookKey, std::string> pictures;
    for (int round = 0; round < 10; ++round) {
      Game game(shape);
      Game mirrored(shape);
      while (!game.over()) {
        game.play(random.pick(game.legal_moves()));
        mirrored.play(shape.mirror(game.moves().back()));
        const std::string seen = std::min(grid_of(game).text(), grid_of(mirrored).text());
        REQUIRE(pictures.emplace(book_key(game), seen).first->second == seen);
      }
      const Score best = Score::win_on_move(1, shape);
      const Score score = round % 2 == 0 ? best : -best;
      const Book book(shape, 0, false, {{book_key(game), score}});
      REQUIRE(book.header().deepest == game.ply());
      REQUIRE(book.find(mirrored) == score);
      REQUIRE_FALSE(book.find(Game(shape)));
    }
  }
}

TEST_CASE("a solver answers the same with a book, and without a search where it is complete") {
  const Shape shape =
      GENERATE(Shape(5, 4, 4), Shape(4, 4, 3), Shape(3, 3, 4), Shape(9, 1, 3), Shape(4, 3, 2));
  const Book book = built({shape, 3, 100});
  CHECK(book.header().complete);
  CHECK(finished(check_book(book, 20, 1, {plain()})).faults.empty());

  Solver with = solver_with(book);
  Solver without(shape, plain());
  Random random(2);
  for (int round = 0; round < 60; ++round) {
    const std::optional<Game> game = random_open_game(shape, round % 7, random);
    if (!game) continue;
    INFO(describe(shape) << ": " << format_moves(game->moves(), shape));
    const Solution expected = without.solve_each_move(*game);
    const Solution root = with.solve(*game);
    const Solution each = with.solve_each_move(*game);
    REQUIRE(root.bounds == expected.bounds);
    REQUIRE(each.bounds == expected.bounds);
    REQUIRE(each.columns == expected.columns);
    if (game->ply() <= 3) REQUIRE(root.nodes == 0);
    if (game->ply() < 3) REQUIRE(each.nodes == 0);
  }
}

TEST_CASE("a board that came without its moves is found too") {
  const Shape shape(5, 4, 4);
  Discs discs(shape.cells());
  discs[shape.index_of({4, 0})] = Player::first;
  const Solution found = solver_with(built({shape, 2})).solve_each_move(Game(shape, discs));
  CHECK(found.nodes == 0);
  CHECK(found.columns == Solver(shape, plain()).solve_each_move(parse_moves("5", shape)).columns);
}

TEST_CASE("a child in the book bounds its parent") {
  const Shape shape(9, 7, 4);
  const Book book(shape, 0, false, {{book_key(parse_moves("5", shape)), Score(-3)}});
  CHECK(solver_with(book).solve(Game(shape), {.weak = true}).bounds.lower == Score(3));
}

TEST_CASE("a check finds wrong and missing scores") {
  const Shape shape(5, 4, 4);
  const BookScores right = built({shape, 2}).scores();
  const auto faults = [&](const BookScores& scores, int sample) {
    return finished(check_book(Book(shape, 2, true, scores), sample, 1, {plain()})).faults;
  };
  BookScores wrong = right;
  wrong[book_key(Game(shape))] = Score(5);
  CHECK(faults(wrong, 0) ==
        std::vector<std::string>{"start: the book has 5, but its children give 0 to 0"});

  wrong = right;
  wrong[book_key(parse_moves("33", shape))] = Score(5);
  CHECK(faults(wrong, 0).empty());
  CHECK(faults(wrong, 100).size() == 1);

  wrong.erase(book_key(parse_moves("33", shape)));
  CHECK(faults(wrong, 0) == std::vector<std::string>{"33: it is missing"});
}

TEST_CASE("a book that contradicts the rules or itself is an error, not an endless search") {
  const Shape shape(3, 3, 3);
  const Game start(shape);
  for (const BookScores& scores :
       {BookScores{{book_key(start), Score(5)}},
        BookScores{{book_key(start), Score(-1)}, {book_key(parse_moves("2", shape)), Score(-1)}}}) {
    CHECK_THROWS_WITH(solver_with(Book(shape, 0, false, scores)).solve_each_move(start),
                      says("the book has a wrong score"));
  }
}

TEST_CASE("a book whose lookups would miss half of a group is refused") {
  const Shape shape(3, 3, 3);
  const solver::BookKey one = book_key(parse_moves("32", shape));
  const solver::BookKey other = book_key(parse_moves("22", shape));
  std::string bytes(Book(shape, 0, false, {{one, Score(0)}, {other, Score(0)}}).bytes());
  bytes.replace(bytes.find(other.substr(0, 3), 43), 3, one.substr(0, 3));
  bytes.resize(bytes.size() - solver::checksum_size);
  solver::seal(bytes);
  const Scratch file;
  replace_file(file.path(), bytes);
  CHECK_THROWS_WITH(Book::read(file.path()), says("a group is there twice"));
}

TEST_CASE("a journal's impossible score is solved again") {
  const Shape shape(3, 3, 3);
  const BookScores right = built({shape, 1}).scores();
  const Scratch journal;
  solver::BookJournal(journal.path(), shape).add(book_key(parse_moves("2", shape)), {Score(-900)});
  CHECK(finished(solver::build_book({shape, 1}, journal.path(), {plain()})).scores() == right);
}

TEST_CASE("the built-in book, if there is one, is whole") {
  if (const std::optional<Book> book = Book::built_in(Shape())) {
    CHECK_NOTHROW(book->verify());
    CHECK(book->header().complete);
    CHECK(book->find(Game()) == Score(1));
  }
}

}  // namespace connectk::test
