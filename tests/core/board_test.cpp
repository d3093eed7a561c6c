// Boards in all their spellings, and what is stated beside them.
#include "tests/core/reading.hpp"
#include "tests/support/games.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

using namespace test;

struct Spelling {
  Texts symbols;  // For an empty cell, the first player and the second.
  std::string between;
  std::string row_start{};
  std::string row_end{};
  std::string between_rows = "\n";
  std::string start{};
  std::string end{};
  int least_side = 1;  // On a smaller board the text may also be moves.
};

std::string spelled(const Game& game, const Spelling& spelling) {
  std::string text = spelling.start;
  for (int row = game.shape().height() - 1; row >= 0; --row) {
    text += spelling.row_start;
    for (int column = 0; column < game.shape().width(); ++column) {
      const std::optional<Player> disc = game.at({column, row});
      text +=
          (column > 0 ? spelling.between : "") + spelling.symbols[disc ? 1 + index_of(*disc) : 0];
    }
    text += spelling.row_end + (row > 0 ? spelling.between_rows : "");
  }
  return text + spelling.end;
}

std::vector<Spelling> spellings() {
  const Texts numbers{"0", "1", "2"};
  return {
      {{".", "X", "O"}, " ", "|", "|"},
      {numbers, "", "|", "|"},
      {{" ", "r", "b"}, " | ", "|", "|"},
      {{"⚪", "🔴", "🟡"}, ""},
      {{".", "0", "1"}, "", "", "", "\r\n", "", "", 3},
      {numbers, ",", "", "", ",", "{\"board\": [", "]}"},
      {{"null", "\"red\"", "\"yellow\""},
       ", ",
       "  [",
       "]",
       ",\n",
       "{\"state\": {\"grid\": [\n",
       "\n]}}"},
      {{"None", "'X'", "'O'"}, ", ", "(", ")", ", ", "{'board': (", "), 'done': False}"},
      {numbers, ", ", "[", "]", ", ", "[", "]"},
      {numbers, ", ", "", "", ", ", "(", ")", 3},
      {numbers, "", "", "", "", "", "", 3},
      {numbers, " ", "", "", "\n ", "[", "]", 3},
      {{"' '", "'X'", "'O'"}, " ", "[", "]", "\n ", "[", "]"},
      {{".", "x", "o"}, "", "'", "'", ", ", "[", "]", 3},
      {{"0.", "1.", "2."}, " ", "[", "]", "\n ", "[", "]"},
      {{"-0.", " 1.", "-1."}, ", ", "[", "]", ",\n   ", "tensor([", "], device='cuda:0')", 3},
      {{"-1", " 0", " 1"}, ", ", "[", "]", ",\n   ", "board = np.array([", "], dtype=int8)", 3},
      {{"np.int64(0)", "np.int64(1)", "np.int64(2)"}, ", ", "[", "]", ", ", "[", "]"},
  };
}

Discs discs_of(const Game& game) {
  Discs discs;
  for (int column = 0; column < game.shape().width(); ++column) {
    for (int row = 0; row < game.shape().height(); ++row) discs.push_back(game.at({column, row}));
  }
  return discs;
}

void check_spellings(const Game& game) {
  const Shape shape = game.shape();
  const Game set_up(shape, discs_of(game));
  REQUIRE(set_up.result() == game.result());
  REQUIRE(set_up.ply() == game.ply());
  REQUIRE(set_up.winning_cells() == game.winning_cells());
  Texts texts{format_position(set_up)};
  for (const Spelling& spelling : spellings()) {
    if (std::min(shape.width(), shape.height()) < spelling.least_side) continue;
    texts.push_back(spelled(game, spelling));
  }
  for (const std::string& text : texts) {
    INFO(describe(shape) << '\n' << text);
    REQUIRE(discs_of(parse_position(text, shape)) == discs_of(game));
    REQUIRE(read_list(fmt::format("{0}\n\n{0}", text), {shape}) == Texts(2, texts[0]));
  }
}

TEST_CASE("every spelling of a random game gives its board and its result") {
  Random random(1);
  for (const Shape shape : awkward_shapes()) {
    Game game(shape);
    while (!game.over()) {
      game.play(random_move(game, true, random));
      if (game.over() || random.below(shape.cells()) <= 2) check_spellings(game);
    }
  }
}

TEST_CASE("a stated side to move tells who began, or must agree") {
  const std::string even = grid_on("...O...\n..OXX..\n");
  const std::string odd = grid_on("...O...\n...XX..\n");
  for (const std::string words :
       {"O to move", "It is O's turn.", "Turn: O", "Turn 5: O", "O plays next",
        "O to move (X played 3/4)", "Next player: o", "Player O to play",
        "Puzzle 3: O to move and win", "side_to_move = O", "X just moved"}) {
    INFO(words);
    for (const std::string& text :
         {fmt::format("{}\n{}", words, even), fmt::format("{}\n\n{}", words, even), even + words}) {
      CHECK(read_list(text) == Texts{"7/7/7/7/3r3/2ryy2"});
      CHECK(read(text) == "7/7/7/7/3r3/2ryy2");
      CHECK(read_list(replaced(text, even, odd)) == Texts{"7/7/7/7/3y3/3rr2"});
      const Texts wrong = read_list(replaced(text, even, grid_on("...X...\n...OO..\n")));
      REQUIRE(wrong.size() == 1);
      CHECK_THAT(wrong[0], says("other side"));
    }
  }
  CHECK(read_list("O moved first\n" + even) == Texts{"7/7/7/7/3r3/2ryy2"});
  CHECK(read_list("Turn 2\n" + replaced(replaced(even, "X", "1"), "O", "2")) == Texts{fen});
  CHECK(read_list(even + "X to move\n" + odd + "O to move").size() == 2);
  CHECK(read_list("X to move\n" + even + "O to move\n" + odd).size() == 2);
  CHECK(read_list(even + "\nX to move") == Texts{fen});
  CHECK_THAT(read_list(even + "\nO to move").at(1), says("state the side above"));
  CHECK_THAT(read_list("Yellow to move\n" + even).at(0), says("other side"));
  CHECK_THAT(read_list("4453 O to move").at(0), says("other side"));
  CHECK_THAT(read_list("O to move").at(0), says("no position follows"));
}

TEST_CASE("fields give the rules and the side to move, at any depth") {
  const auto with = [](const char* fields) {
    return read_list(fmt::format(R"({{"board": [0,0,0,0,0,0,1,2,0], {}}})", fields),
                     {Shape(3, 3, 3)})
        .at(0);
  };
  for (const char* fields :
       {R"("currentPlayer": 2)", R"("state": {"to_move": "2"})", R"("last_player": 1)"}) {
    CHECK(with(fields) == "3/3/yr1");
  }
  for (const char* fields :
       {R"("turn": 17, "player": "Ada")", R"("turn": 2)", R"("agent": {"k": 5})",
        R"("last_move": {"player": 2})", R"("rows": 3, "config": {"cols": 3.0})"}) {
    CHECK(with(fields) == "3/3/ry1");
  }
  for (const char* fields : {R"("mark": 2)", R"("player": 1, "next_to_move": 2)"})
    CHECK_THAT(with(fields), says("other side"));
  for (const char* fields :
       {R"("inarow": 4)", R"("env": {"config": {"num_rows": 4}})", R"("size": "3x4")"}) {
    CHECK_THAT(with(fields), says("does not match"));
  }
  CHECK_THAT(read_list("moves,to_move\n4453,O").at(0), says("other side"));
  CHECK(read_list("moves,player\n4453,2") == Texts{"4453"});
}

TEST_CASE("a weak answer claims only signs") {
  CHECK(read_entry(R"({"position": "44536", "score": 1, "lower": 2, "upper": 2})", {}).claim.weak);
  CHECK_FALSE(
      read_entry(R"({"position": "4", "score": -1, "lower": -1, "upper": -1})", {}).claim.weak);
}

TEST_CASE("moves may name their discs, which must alternate") {
  CHECK(read_list("[\n  'D_Yellow', 'D_Red',\n  'E_Yellow'\n]") == Texts{"445"});
  CHECK_THROWS_WITH(read(R"(["D_Red", "D_Red"])"), says("move 2: 'red' is out of turn"));
}

TEST_CASE("a bracket that is never closed costs no other line") {
  const Texts entries = read_list("[4, 4,\n4453\n{\"position\":\n{\"position\": \"4\"}");
  REQUIRE(entries.size() == 4);
  CHECK((entries[1] == "4453" && entries[3] == "4"));
}

TEST_CASE("a format settles what lines leave open") {
  CHECK_THAT(notes_of("4\n4\n5\n3").at(0), says("moves of one game [format log]"));
  CHECK(notes_of("1\n2\n3\n4").empty());
  CHECK(read_list("Move\n4\n4\n5\n3\n\nd\nd", {.format = Form::log}) == Texts{"4453", "44"});
  CHECK(read_list("4 4\n4453 2", {.format = Form::moves}) == Texts{"44", "4453=2"});
  CHECK(read_list("1212\n2121", {.shape = Shape(4, 2, 3), .format = Form::board}) ==
        Texts{"ryry/yryr"});
  const std::string labelled = "1234567\n" + grid_on("...O...\n..OXX..");
  CHECK_THAT(notes_of(labelled).at(0), says("label the columns of this board [format board]"));
  CHECK(read_list(labelled, {.format = Form::board}) == Texts{fen});
}

}  // namespace
}  // namespace connectk
