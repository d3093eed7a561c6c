// The target for the files that `connectk review` and the page open, Kaggle's episodes among them.
#include "core/game_file.hpp"

#include <variant>

#include "tests/fuzz/harness.hpp"

namespace connectk::fuzz {

// Whatever it came from, a game that is read must be one that our own files could hold.
void game_file(std::string_view input) {
  GameFileReader reader{std::string(input)};
  while (true) {
    try {
      const std::optional<SavedGame> game = reader.next();
      if (!game) return;
      surely([&] { return game->replay(); });
      const std::string line = format_record(game->record, game->shape);
      const auto again = surely([&] { return parse_later_line(line, game->shape); });
      expect(std::get<GameRecord>(again).moves == game->record.moves, line);
    } catch (const Error& error) {
      expect_printable(error.what());
    }
  }
}

}  // namespace connectk::fuzz
