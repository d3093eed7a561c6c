// The batch of boards against Game. The Python tests hold the whole environment to its rules.
#include "analysis/vector_env.hpp"

#include <memory>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace connectk::test {

TEST_CASE("an environment shows and ends its games as Game does, on every board") {
  const char* const layout = GENERATE("kaggle", "planes", "openspiel");
  constexpr std::size_t count = 40;
  Random random(9);
  for (const Shape shape : awkward_shapes()) {
    INFO(describe(shape) << ", " << layout);
    const BoardArray board(shape, array_layout(layout));
    analysis::VectorEnv env({.board = board, .count = count, .threads = 2});
    // Of the exact sizes, so that a sanitizer sees a write beyond them.
    std::vector<std::int8_t> boards(count * board.size());
    const auto legal = std::make_unique<bool[]>(count * shape.width());  // NOLINT(*-c-arrays)
    std::array<float, count> rewards{};
    std::array<bool, count> ended{};
    const analysis::StepArrays out{boards.data(), legal.get(), rewards.data(), ended.data()};
    env.reset(1, out, {});

    // The others lose at once, by a column that is off the board.
    const std::size_t watched = random.below(count);
    std::vector<std::int64_t> columns(count, -1);
    Game game(shape);
    for (int step = 0; step < shape.cells() + 3; ++step) {
      const Column column = random_move(game, step % 50 != 49, random);
      columns[watched] = column.index();
      game.play(column);
      env.step(columns, out, {});
      REQUIRE(ended[watched] == game.over());
      REQUIRE(rewards[watched] == (game.winner() ? 1.0F : 0.0F));
      if (game.over()) game = Game(shape);
      std::vector<std::int8_t> expected(board.size());
      board.write(game, game.to_move(), expected);
      REQUIRE(std::ranges::equal(std::span(boards).subspan(watched * board.size(), board.size()),
                                 expected));
      REQUIRE(legal[watched * shape.width() + column.index()] == game.can_play(column));
    }
  }
}

}  // namespace connectk::test
