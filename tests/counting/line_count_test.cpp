// Winning lines, held against a walk from every cell.
#include "counting/line_count.hpp"

#include <set>

#include "counting/line_formula.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "util/text.hpp"

namespace connectk::test {
namespace {

using counting::CountedBoard;
using counting::HeatMap;
using counting::LineCounts;

// Every run of k cells, found by walking from each cell in all eight directions.
std::set<std::set<Cell>> runs_of(CountedBoard board) {
  std::set<std::set<Cell>> runs;
  for (int start = 0; start < board.width * board.height; ++start) {
    for (const Cell step :
         {Cell{1, 0}, {0, 1}, {1, 1}, {1, -1}, {-1, 0}, {0, -1}, {-1, -1}, {-1, 1}}) {
      std::set<Cell> run;
      Cell at{start % board.width, start / board.width};
      while (std::ssize(run) < board.k && at.column >= 0 && at.column < board.width &&
             at.row >= 0 && at.row < board.height) {
        run.insert(at);
        at = {at.column + step.column, at.row + step.row};
      }
      if (std::ssize(run) == board.k) runs.insert(run);
    }
  }
  return runs;
}

TEST_CASE("a line table holds every run of k cells once, under each of its cells") {
  for (const Shape shape : awkward_shapes()) {
    INFO(describe(shape));
    const Game game(shape);
    std::set<std::set<Cell>> runs;
    std::map<Cell, std::vector<LineId>> through;
    for (int id = 0; id < game.lines().size(); ++id) {
      std::set<Cell> run;
      for (int n = 0; n < shape.k(); ++n) run.insert(game.lines()[id].cell(n));
      for (const Cell cell : run) through[cell].push_back(static_cast<LineId>(id));
      runs.insert(run);
    }
    REQUIRE(std::ssize(runs) == game.lines().size());
    REQUIRE(runs == runs_of({shape.width(), shape.height(), shape.k()}));
    for (int index = 0; index < shape.cells(); ++index) {
      const Cell cell{index % shape.width(), index / shape.width()};
      REQUIRE(std::ranges::equal(game.lines().through(cell), through[cell]));
    }
  }
}

TEST_CASE("the counts, the polynomial and the heat map agree with a plain search") {
  for (int size = 0; size < 8 * 8; ++size) {
    for (int k = 2; k <= 9; ++k) {
      const CountedBoard board{1 + size % 8, 1 + size / 8, k};
      INFO(describe(board));
      const auto runs = runs_of(board);
      REQUIRE(LineCounts::by_formula(board).total() == std::ssize(runs));
      REQUIRE(LineCounts::by_formula(board) == LineCounts::by_enumeration(board));
      if (polynomial_holds(board)) REQUIRE(polynomial_value(board) == std::ssize(runs));
      std::vector rows(board.height, std::vector<std::int64_t>(board.width));
      for (const auto& run : runs) {
        for (const Cell cell : run) ++rows[board.height - 1 - cell.row][cell.column];
      }
      REQUIRE(HeatMap(board).rows == rows);
    }
  }
}

}  // namespace
}  // namespace connectk::test
