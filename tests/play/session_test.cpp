#include "play/session/session.hpp"

#include <algorithm>
#include <array>
#include <string>

#include <connectk/error.hpp>
#include <connectk/notation.hpp>

#include "util/random.hpp"
#include "analysis/coach.hpp"
#include "play/session/diagram.hpp"
#include "agents/levels.hpp"
#include "play/session/messages.hpp"
#include "play/session/name.hpp"
#include "play/api/latest_request.hpp"
#include "play/api/session_json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace connectk::play {
namespace {

using test::says;

Seat computer() { return Seat::computer(levels().front()); }

void play_moves(Sitting& sitting, std::string_view digits) {
  for (const char digit : digits) sitting.play(Column(digit - '1'));
}

std::string moves_of(const Sitting& sitting) {
  return format_moves(sitting.game().moves(), sitting.game().shape());
}

// By a scan of the diagram, whatever it has marked.
int lines_in(const Diagram& diagram, int k) {
  int lines = 0;
  for_each_line(diagram.width(), diagram.height(), k, [&](Line line) {
    const std::optional<Player> owner = diagram[line.first].checker;
    int same = 0;
    for (int n = 0; n < k; ++n) same += static_cast<int>(diagram[line.cell(n)].checker == owner);
    if (owner && same == k) ++lines;
  });
  return lines;
}

}  // namespace

TEST_CASE("undo against the computer returns to the person's turn") {
  Sitting sitting({}, "Ada", 1);
  sitting.start_game(computer(), Player::second);
  play_moves(sitting, "4");
  CHECK_FALSE(sitting.undo());
  play_moves(sitting, "1234");
  CHECK(sitting.undo());
  CHECK(moves_of(sitting) == "412");
  CHECK(sitting.redo());
  CHECK(moves_of(sitting) == "41234");
  CHECK_FALSE(sitting.redo());

  SECTION("also while the computer has yet to answer") {
    play_moves(sitting, "7");
    CHECK(sitting.undo());
    CHECK(moves_of(sitting) == "41234");
  }
}

TEST_CASE("between people undo takes one move, and only a legal move forgets it") {
  Sitting sitting({}, "Ada", 1);
  sitting.start_game({"Bo"}, Player::first);
  play_moves(sitting, "123");
  CHECK(sitting.undo());
  CHECK(moves_of(sitting) == "12");
  CHECK_THROWS_AS(sitting.play(Column(7)), Error);
  CHECK(sitting.redo());
  CHECK(sitting.undo());
  play_moves(sitting, "7");
  CHECK_FALSE(sitting.redo());
}

TEST_CASE("the tally counts each finished game once, by how it ended") {
  Sitting sitting({3, 1, 2}, "Ada", 1);
  sitting.start_game(computer(), Player::first);
  play_moves(sitting, "132");
  CHECK(sitting.tallies() == std::vector<Tally>{{"Ada", 1, 0, 1}});
  sitting.undo();
  CHECK(sitting.tallies() == std::vector<Tally>{{"Ada", 1, 0, 1}});
  sitting.undo();
  play_moves(sitting, "1");
  CHECK(sitting.tallies() == std::vector<Tally>{{"Ada", 0, 0, 0}});
  play_moves(sitting, "32");
  sitting.undo();
  for (const std::string_view moves : {"132", "123", "1"}) {
    sitting.start_game({"Bo"}, Player::second);
    play_moves(sitting, moves);
  }
  sitting.start_game({"Cy"}, Player::first);
  const std::vector<Tally> tallies = sitting.tallies();
  CHECK(tallies == std::vector<Tally>{{"Ada", 1, 1, 3}, {"Bo", 1, 1, 2}});
  CHECK(tally_message(tallies.front()) == "Ada, you won 1 out of 3 games (1 tie).");
}

TEST_CASE("undoing everything and redoing it restores any game") {
  Random random(5);
  for (const Shape shape : test::awkward_shapes()) {
    Sitting sitting(shape, "Ada", 1);
    sitting.start_game(random.below(2) == 0 ? computer() : Seat{"Bo"}, player_at(random.below(2)));
    while (!sitting.game().over()) sitting.play(random.pick(sitting.game().legal_moves()));
    const std::string moves = moves_of(sitting);
    while (sitting.undo()) REQUIRE_FALSE(sitting.computer_to_move());
    CHECK(sitting.game().ply() <= 1);
    CHECK(sitting.tallies().front().played == 1);
    while (sitting.redo()) REQUIRE_FALSE(sitting.computer_to_move());
    CHECK(moves_of(sitting) == moves);
    CHECK(sitting.tallies().front().played == 1);
  }
}

TEST_CASE("a sitting that is kept and read back after every step goes on as one that is not") {
  Random random(1);
  Sitting steady({}, "Ada", 1);
  Sitting kept = steady;
  for (int count = 0; count < 2000; ++count) {
    const auto step = [random = Random(random.next())](Sitting& sitting) {
      Random same = random;
      const int kind = same.below(30);
      if (kind == 0 || (kind < 15 && sitting.game().over())) {
        const Seat rival = same.pick(std::array{computer(), Seat{"Bo"}, Seat{"\"Cy\""}});
        const Player side = player_at(same.below(2));
        sitting.start_game(rival, side, Shape(3 + same.below(10), 3, 3));
      } else if (kind == 1 && sitting.game().ply() > 0) {
        sitting.retry_from(same.below(sitting.game().ply()));
      } else if (kind < 5 || sitting.game().over()) {
        sitting.undo();
      } else if (kind < 8) {
        sitting.redo();
      } else {
        sitting.play(same.pick(sitting.game().legal_moves()));
      }
    };
    step(steady);
    step(kept);
    const std::string text = kept_state_json({.sitting = kept}).text();
    kept = read_kept_state(Fields(text), 1).sitting.value_or(Sitting({}, "Nobody", 0));
    REQUIRE(state_json({.sitting = kept}, {}).text() == state_json({.sitting = steady}, {}).text());
    REQUIRE(kept.move_seed() == steady.move_seed());
  }
  CHECK(steady.tallies().size() == 3);
}

TEST_CASE("each diagram of a win shows one marked line of k, and nothing floats") {
  for (const Shape shape : test::awkward_shapes()) {
    INFO(describe(shape));
    const std::vector<Diagram> diagrams = rule_diagrams(shape);
    const int ways = (shape.k() <= shape.width() ? 1 : 0) + (shape.k() <= shape.height() ? 1 : 0);
    CHECK(std::ssize(diagrams) == 1 + ways * ways);
    for (const Diagram& diagram : diagrams) {
      const bool win = &diagram != &diagrams.front();
      int marked = 0;
      for (int column = 0; column < diagram.width(); ++column) {
        for (int row = 0; row < diagram.height(); ++row) {
          const Spot spot = diagram[{column, row}];
          if (spot.checker && spot.marked) ++marked;
          if (spot.checker && row > 0) REQUIRE(diagram[{column, row - 1}].checker);
        }
      }
      CHECK(marked == (win ? shape.k() : 0));
      CHECK(lines_in(diagram, shape.k()) == (win ? 1 : 0));
    }
  }
}

TEST_CASE("a name is short, harmless text") {
  CHECK(clean_name("  <b>Zoë & \"Bo\"</b> {}\r") == "<b>Zoë & \"Bo\"</b> {}");
  CHECK(clean_name("a\x1b[2J\xff") == "a\\x1b[2J\\xff");
  CHECK(clean_name(std::string("a\xe2\x80") + '\xae' + 'b') == "ab");
  CHECK(clean_name(std::string(23, 'a') + "名前") == std::string(23, 'a') + "名");
  CHECK(clean_name(" \t").empty());
  CHECK(clean_name(" \ufeffAda") == "Ada");
}

TEST_CASE("a hint promises only what is proven") {
  Sitting sitting({}, "Ada", 1);
  CHECK_THAT(hint_message(sitting, {.column = Column(3), .estimate = 1}), !says("win"));
  play_moves(sitting, "4433");
  CHECK_THAT(hint_message(sitting, Coach().hint(sitting.game(), {std::chrono::minutes(1), {}})),
             says("a win in 2"));
}

TEST_CASE("every level moves legally when stopped, and all but the lowest take a win") {
  Inquiry stopped;
  stopped.end();
  const Game crowded = parse_moves("111111", {});
  for (const Level& level : levels()) {
    INFO(level.name);
    CHECK(crowded.can_play(computer_move(level, crowded, 1, stopped.token()).column));
    if (&level == &levels().front()) continue;
    CHECK(computer_move(level, parse_moves("121212", {}), 1, {}).column == Column(0));
  }
}

}  // namespace connectk::play
