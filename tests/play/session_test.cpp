#include "play/session/session.hpp"

#include <algorithm>
#include <array>
#include <string>

#include <connectk/error.hpp>
#include <connectk/notation.hpp>

#include "agents/levels.hpp"
#include "analysis/coach.hpp"
#include "play/api/api.hpp"
#include "play/api/session_json.hpp"
#include "play/session/diagram.hpp"
#include "play/session/messages.hpp"
#include "play/session/name.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "util/random.hpp"

namespace connectk::play {
namespace {

using test::says;

Seat computer() { return Seat::computer(levels().front()); }

void play_moves(Session& session, std::string_view digits) {
  for (const char digit : digits) session.play(Column(digit - '1'));
}

std::string moves_of(const Session& session) {
  return format_moves(session.game().moves(), session.game().shape());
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
  Session session({}, "Ada", 1);
  session.start_game(computer(), Player::second);
  play_moves(session, "4");
  CHECK_FALSE(session.undo());
  play_moves(session, "1234");
  CHECK(session.undo());
  CHECK(moves_of(session) == "412");
  CHECK(session.redo());
  CHECK(moves_of(session) == "41234");
  CHECK_FALSE(session.redo());

  SECTION("also while the computer has yet to answer") {
    play_moves(session, "7");
    CHECK(session.undo());
    CHECK(moves_of(session) == "41234");
  }
}

TEST_CASE("between people undo takes one move, and only a legal move forgets it") {
  Session session({}, "Ada", 1);
  session.start_game({"Bo"}, Player::first);
  play_moves(session, "123");
  CHECK(session.undo());
  CHECK(moves_of(session) == "12");
  CHECK_THROWS_AS(session.play(Column(7)), Error);
  CHECK(session.redo());
  CHECK(session.undo());
  play_moves(session, "7");
  CHECK_FALSE(session.redo());
}

TEST_CASE("the tally counts each finished game once, by how it ended") {
  Session session({3, 1, 2}, "Ada", 1);
  session.start_game(computer(), Player::first);
  play_moves(session, "132");
  CHECK(session.tallies() == std::vector<Tally>{{"Ada", 1, 0, 1}});
  session.undo();
  CHECK(session.tallies() == std::vector<Tally>{{"Ada", 1, 0, 1}});
  session.undo();
  play_moves(session, "1");
  CHECK(session.tallies() == std::vector<Tally>{{"Ada", 0, 0, 0}});
  play_moves(session, "32");
  session.undo();
  for (const std::string_view moves : {"132", "123", "1"}) {
    session.start_game({"Bo"}, Player::second);
    play_moves(session, moves);
  }
  session.start_game({"Cy"}, Player::first);
  const std::vector<Tally> tallies = session.tallies();
  CHECK(tallies == std::vector<Tally>{{"Ada", 1, 1, 3}, {"Bo", 1, 1, 2}});
  CHECK(tally_message(tallies.front()) == "Ada, you won 1 out of 3 games (1 tie).");
}

TEST_CASE("undoing everything and redoing it restores any game") {
  Random random(5);
  for (const Shape shape : test::awkward_shapes()) {
    Session session(shape, "Ada", 1);
    session.start_game(random.below(2) == 0 ? computer() : Seat{"Bo"}, player_at(random.below(2)));
    while (!session.game().over()) session.play(random.pick(session.game().legal_moves()));
    const std::string moves = moves_of(session);
    while (session.undo()) REQUIRE_FALSE(session.computer_to_move());
    CHECK(session.game().ply() <= 1);
    CHECK(session.tallies().front().played == 1);
    while (session.redo()) REQUIRE_FALSE(session.computer_to_move());
    CHECK(moves_of(session) == moves);
    CHECK(session.tallies().front().played == 1);
  }
}

TEST_CASE("a session that is kept and read back after every step goes on as one that is not") {
  Random random(1);
  Session steady({}, "Ada", 1);
  Session kept = steady;
  for (int count = 0; count < 2000; ++count) {
    const auto step = [random = Random(random.next())](Session& session) {
      Random same = random;
      const int kind = same.below(30);
      if (kind == 0 || (kind < 15 && session.game().over())) {
        const Seat rival = same.pick(std::array{computer(), Seat{"Bo"}, Seat{"\"Cy\""}});
        const Player side = player_at(same.below(2));
        session.start_game(rival, side, Game(Shape(3 + same.below(10), 3, 3)));
      } else if (kind == 1 && session.game().ply() > 0) {
        session.retry_from(same.below(session.game().ply()));
      } else if (kind < 5 || session.game().over()) {
        session.undo();
      } else if (kind < 8) {
        session.redo();
      } else {
        session.play(same.pick(session.game().legal_moves()));
      }
    };
    step(steady);
    step(kept);
    const std::string text = saved_state_json({.session = kept}).text();
    kept = read_saved_state(Fields(text), 1).session.value_or(Session({}, "Nobody", 0));
    REQUIRE(state_json({.session = kept}, {}).text() == state_json({.session = steady}, {}).text());
    REQUIRE(kept.move_seed() == steady.move_seed());
  }
  CHECK(steady.tallies().size() == 3);
}

TEST_CASE("the computer's move is made once, and only in the state that it was asked for") {
  Api api({});
  api.post("name", R"({"revision":0,"name":"Ada"})");
  api.post("start", R"({"revision":1,"level":0,"host_side":"first"})");
  api.post("move", R"({"revision":2,"column":3})");
  const Job job = std::get<Job>(api.begin("reply", R"({"revision":3})"));

  static std::stop_source stopped;
  stopped.request_stop();
  CHECK(api.finish(job.run(stopped.get_token())).status == 503);
  CHECK(api.revision() == 3);

  SECTION("an undo need not wait for it") {
    CHECK(api.post("undo", R"({"revision":3})").status == 200);
  }
  SECTION("another tab was first") { CHECK(api.post("reply", R"({"revision":3})").status == 200); }
  CHECK(api.finish(job.run({})).status == 409);
  CHECK(api.revision() == 4);

  Api next({});
  next.restore(api.saved_state());
  CHECK_THROWS_AS(next.restore("{}"), Error);
  CHECK(next.state().json == api.state().json);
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
          const Square square = diagram[{column, row}];
          if (square.checker && square.marked) ++marked;
          if (square.checker && row > 0) REQUIRE(diagram[{column, row - 1}].checker);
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
  Session session({}, "Ada", 1);
  CHECK_THAT(hint_message(session, {.column = Column(3), .estimate = 1}), !says("win"));
  play_moves(session, "4433");
  CHECK_THAT(
      hint_message(session, analysis::Coach().hint(session.game(), {std::chrono::minutes(1), {}})),
      says("a win in 2"));
}

TEST_CASE("every level moves legally when stopped, and all but the lowest take a win") {
  static std::stop_source stopped;
  stopped.request_stop();
  const Game crowded = parse_moves("111111", {});
  for (const Level& level : levels()) {
    INFO(level.name);
    CHECK(crowded.can_play(computer_move(level, crowded, 1, stopped.get_token()).column));
    if (&level == &levels().front()) continue;
    CHECK(computer_move(level, parse_moves("121212", {}), 1, {}).column == Column(0));
  }
}

}  // namespace connectk::play
