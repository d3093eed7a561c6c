#include <connectk/notation.hpp>

#include <fmt/core.h>

#include "tests/core/reading.hpp"
#include "tests/support/games.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

using namespace test;

TEST_CASE("moves are read in every form") {
  for (const char* text :
       {"4453", "4,4,5,3", "[4, 4, 5, 3]", "4 4 5 3", "(4 4 5 3)", "4;4;5;3", "ddec", "D D E C",
        "d1d2e1c1", "1. d1 d2 2. e1 c1", "1.D1 D2 2.E1 C1", "1. 4 4 2. 5 3", "\"4453\"", "4453 2",
        "https://example.org/?pos=4453", "https://example.org/a?b=1&moves=4%2C4,5,3#top",
        R"({"position": "4453", "k": 4})"}) {
    INFO(text);
    CHECK(read(text) == "4453");
  }
  CHECK(format_position(parse_position("3342", {}, FirstColumn::zero)) == "4453");
  CHECK(read("10 4 12", {12, 6, 4}) == "10,4,12");
  CHECK(read("START") == "start");
}

TEST_CASE("a game that was set up goes on, and back only to its start") {
  Game game = parse_position(std::string(fen) + " r 3", {});
  CHECK(game.moves().empty());
  CHECK_FALSE(game.last_cell());
  game.play(Column(3));
  CHECK(format_position(game) == "7/7/7/3r3/3y3/2yrr2");
  CHECK(game.moves().size() == 1);
  CHECK(game.ply() == 5);
  game.undo();
  CHECK_THROWS_AS(game.undo(), Error);
  CHECK(format_position(game) == fen);
}

TEST_CASE("in a grid the side with more discs moved first") {
  CHECK(read(grid_on("...X...\n...OO..")) == "7/7/7/7/3y3/3rr2");
  CHECK_THROWS_WITH(read(grid_on("...Y...\n...B...")), says("could have moved first"));
  CHECK_THROWS_WITH(read(grid_on(".......\n..0X...")), says("could be the empty cell"));
}

TEST_CASE("an impossible position is refused with its cause") {
  CHECK_THROWS_WITH(read("7/7/7/7/3r3/7"), says("floats"));
  CHECK_THROWS_WITH(read("7/7/7/7/7/2rr3"), says("counts"));
  CHECK_THROWS_WITH(read("7/7/7/7/yyy4/rrrr2y"), says("after the first player had won"));
  CHECK_THROWS_WITH(read("7/7/7/7/yyry3/rrrry2"), says("after the first player had won"));
  CHECK_THROWS_WITH(read(std::string(fen) + " y 3"), says("other side"));
  CHECK_THROWS_WITH(read("d1 d3"), says("move 2: a disc in column d lands on d2"));
  CHECK_THROWS_WITH(read("4.45345E+15"), says("spreadsheet"));
  CHECK_THAT(read_list(R"({"position": "44", "width": 8})").at(0), says("[shape]"));
  CHECK_THROWS_WITH(read(" "), says("missing"));
}

TEST_CASE("a refusal says how the position would be legal") {
  CHECK_THAT(read_list("3302").at(0), says("0-based columns [first_column 0]"));
  CHECK_THAT(read_list("3 3 4 0").at(0), says("[first_column 0]"));
  CHECK_THAT(read_list("47", {.first_column = FirstColumn::zero}).at(0), says("[first_column 1]"));
  CHECK_THAT(read_list("1111111").at(0), says("swapped [shape 6x7]"));
  CHECK_THAT(read_list("6/6/6/6/6/6/2r3").at(0), says("swapped [shape 6x7]"));
  CHECK_THROWS_WITH(read("448"), !says("would be legal"));
}

TEST_CASE("text with two readings is refused with both") {
  CHECK_THROWS_WITH(read("4 4"), says("two moves 4,4 or the position 4 with the score 4"));
  CHECK(read_list("4 4", {.values = Values::always}) == Texts{"4=4"});
  CHECK(read_list("4 -1\n4 +4\n4,4") == Texts{"4=-1", "4=4", "44"});
  CHECK(read_list("11 1\n22 2\n33 3\n7 2").back() == "7=2");
  CHECK_THAT(read_list("4453,2\n4,2").back(), says("two moves"));
  CHECK_THAT(read_list("1212\n2121", {Shape(4, 2, 3)}).at(1), says("one grid or"));
  CHECK_THAT(read_list("position,moves\n1,44").at(0), says("'position' or in 'moves'"));
}

TEST_CASE("a list gives the same entries however it was saved") {
  for (const char* text :
       {"4453 -2\n4 1", "\xef\xbb\xbf# note\r\n4453\t-2  \r\n\r\n4 1 # more\r\n", "4453,-2\n4,1",
        "My openings;;\n;;\nPosition;Score;\n4453;-2;\n4;1;",
        "sep=;\n\"4,4,5,3\";\"-2\"\n\"4\";\"1\"", "id,score,moves\n1,-2,\"4,4,5,3\"\n2,1,4",
        "position score\n4 4 5 3 -2\n4 1"}) {
    INFO(text);
    CHECK(read_list(text, {.values = Values::always}) == Texts{"4453=-2", "4=1"});
  }
  CHECK(read_list("id,moves\n1,4\n2,4 4") == Texts{"4", "44"});
  CHECK_THAT(read_list("moves,score\n4,4,5,3,2").at(0), says("put quotes"));
  CHECK(read_list("[\n {\n  \"position\": \"4\"\n },\n {\"moves\": \"44\", \"score\": 1.0}\n]") ==
        Texts{"4", "44=1"});
  CHECK_THAT(read_list("positions\n4453,2\n4,2").back(), says("two moves"));
  CHECK_THAT(read_list("ddec oops\n44").at(0), says("list:1: "));
  CHECK_THAT(read_list("only some words").at(0), says("list:1: "));
}

TEST_CASE("in a table a # is not always a comment") {
  const Texts both{"4453", "4"};
  for (const char* text : {"#,moves\n1,4453\n2,4", "Game #,Moves\n1,4453\n2,4",
                           "id,Move #1,Move #2,Move #3,Move #4\n1,4,4,5,3\n2,4",
                           "\"#\"\t\"Moves\"\n1\t4453\n2\t4", "#position,score\n4453\n4",
                           "name,moves\nGame #1,4453 # best\n# old,44\n#later\n\"#2, short\",4",
                           "moves,name\n4453,\"Game #1\"\n#44,old\n4,b # a note, with commas"}) {
    INFO(text);
    CHECK(read_list(text) == both);
  }
  CHECK(read_list("moves,name,score\n4,Game #2,-1.0", {.values = Values::always}) == Texts{"4=-1"});
  CHECK_THAT(read_list("name,moves\n#1 Ada,4453").at(0), says("a comment or a row"));
  CHECK_THAT(read_list("#\tposition\tscore\n4453\t2").at(0), says("fewer cells"));
}

TEST_CASE("no row of a spreadsheet is dropped in silence") {
  CHECK_THAT(read_list("#N/A\n44").at(0), says("formula"));
  CHECK_THAT(read_list("position,score\n#DIV/0!,2\n44,1").at(0), says("formula"));
  CHECK_THAT(read_list("position,score\nabout 4453,2\n44,1").at(0), says("list:2: "));
  CHECK_THAT(read_list("position\nabout 4453\n44").at(0), says("list:2: "));
  CHECK_THAT(read_list("2024 openings\n44").at(0), says("if the line is a title"));
  CHECK_THAT(read_list("Centre game,4453\n44").at(0), says("list:1: "));
  for (const char* row : {"#NV;1", "#WERT!;2", "#ERROR!;1", "########;1", "44;#N/A"}) {
    INFO(row);
    const std::string text = fmt::format("position;score\n{}", row);
    CHECK_THAT(read_list(text, {.values = Values::always}).at(0), says("formula"));
  }
  CHECK_THAT(read_list("name,position\nTotal,53444").at(0), says("total"));
  CHECK_THAT(read_list("name,position\nx,#N/A").at(0), says("formula"));
  CHECK(read_list("########\n# Look!\n44") == Texts{"44"});
  CHECK_THAT(read_list(std::string("\xff\xfe\0\0004\0\0\0", 8)).at(0), says("UTF-8"));
}

TEST_CASE("each column's score may follow the position's") {
  const ReadOptions narrow{Shape(3, 2, 3)};
  const std::vector<std::optional<int>> scores{std::nullopt, 0, -1};
  CHECK(read_entry("11 0 - 0 -1", narrow).claim.columns == scores);
  CHECK(read_entry("11 unknown - 0 unknown", narrow).claim.empty());
  CHECK(read_list("1 2 1 2 3", narrow) == Texts{"12123"});
  CHECK_THROWS_AS(read_entry("11 1 - 0 -1", narrow), Error);
  CHECK(read_list("4545454 -18 - - - - - - -") == Texts{"4545454=-18"});
}

TEST_CASE("moves between spaces are read as between commas, however many and however wrong") {
  const auto reading = [](const std::string& text) {
    const std::string entry = read_list(text).at(0);
    return entry.starts_with("list:") ? "refused" : entry;
  };
  Random random(2);
  for (int round = 0; round < 300; ++round) {
    std::string text = "4";
    for (auto more = 7 + random.below(3); more > 0; --more)
      text += fmt::format(",{}", random.below(8));
    INFO(text);
    REQUIRE(reading(replaced(text, ",", " ")) == reading(text));
  }
}

TEST_CASE("a title or a header in any words is passed over, and a slip is not") {
  for (const char* title : {"Partie", "Sheet1", "Set #1", "C4 openings", "Eröffnungen", "Дебюты",
                            "\"sep=;\"", "Stellung;Wert", "line;score", "Spring, summer, autumn"}) {
    INFO(title);
    CHECK(read_list(fmt::format("{}\n4453;-2\n44;1", title), {.values = Values::always}) ==
          Texts{"4453=-2", "44=1"});
  }
  for (const char* slip : {"ddxc", "d1 d3", "startt", "4453 oops", "..OXX.."}) {
    INFO(slip);
    CHECK_THAT(read_list(fmt::format("{}\n\n44", slip)).at(0), says("list:1: "));
  }
}

TEST_CASE("a table may have a column for each move") {
  for (const char* text :
       {"m1,m2,m3,m4,score\n4,4,5,3,-2\n4,4,,,1", "score,m4,m3,m2,m1\n-2,3,5,4,4\n1,,,4,4",
        "Game;Move 1;Move_02;Move.3;Move4;Score\n1;4;4;5;3;-2\n2;d;d;;;1",
        ",ply_0,ply_1,ply_2,ply_3,score\n0,4,4,5.0,3.0,-2\n1,4,4,nan,nan,1"}) {
    INFO(text);
    CHECK(read_list(text, {.values = Values::always}) == Texts{"4453=-2", "44=1"});
    CHECK(read_list(text) == Texts{"4453", "44"});
  }
  CHECK_THAT(read_list("m1,m2,m3\n4,,4").at(0), says("missing"));
}

TEST_CASE("a table whose position could be in other cells is refused in every row") {
  for (const auto& [text, cause] : std::vector<std::pair<const char*, const char*>>{
           {"Moves,,,,Score\n4,4,5,3,-2\n4,4,5,5,18", "could hold more moves"},
           {"moves score\n4,4,4,4,1\n4,4,2", "a move or the header's score"},
           {"Nr,Züge\n1,4\n2,5", "line 1 could be a title"},
           {"#;Line\n1;12\n2;11", "line 1 could be a title"},
           {"no,line,score\n1,4,1\n2,5,2", "line 1 could be a title"},
           {"Spiel,eins,zwei,drei\n1,4,,\n2,4,4,5", "line 1 could be a title"},
           {"Opening,Moves\n4453,4\n445,3", "'moves' or in 'opening'"},
           {"opening,moves\n44,2\nddec,4", "'moves' or in 'opening'"},
           {"board,moves\n7/7/7/7/3y3/2yrr2,4\n4,1", "'moves' or in 'board'"},
           {"Move 1,Move 2,Moves\n4,4,2\n4,,1", "'moves' or in 'move 1'"},
           {"move1,move2,move4\n4,4,5\n4,4,", "'move4' skips or repeats"},
           {"Pos,Line\n1,4453\n2,4455", "'pos' or in 'line'"},
           {"Connect Four, positions\n4453,2\n44,1", "if with a title"},
           {"Openings, January\n4,4\n4,5", "if with a title"}}) {
    INFO(text);
    const Texts entries = read_list(text);
    REQUIRE(entries.size() == 2);
    for (const std::string& entry : entries) CHECK_THAT(entry, says(cause));
  }
  CHECK(read_list("opening,moves\n44,4453") == Texts{"4453"});
  CHECK(read_list("game,moves\n12,4\n123,4453") == Texts{"4", "4453"});
  CHECK(read_list("id, moves\n1, 4\n2,44") == Texts{"4", "44"});
  CHECK(read_list("Spring, summer\n4,4,5,3\n4,4") == Texts{"4453", "44"});
}

TEST_CASE("numbers that a spreadsheet changed are read, or named") {
  for (const char* text :
       {"4453,-2.0\n44 1.00", "position;score;width\n4453;-2,0;7.0\n44;1;7", ",4453,-2\n,44,1"}) {
    INFO(text);
    CHECK(read_list(text, {.values = Values::always}) == Texts{"4453=-2", "44=1"});
  }
  CHECK(read_list("4453.0\n4453.00,-2.0\n4.0") == Texts{"4453", "4453=-2", "4"});
  CHECK_THROWS_WITH(read("4453121267673112.0"), says("lost digits"));
  CHECK_THROWS_WITH(parse_position("3342.0", {}, FirstColumn::zero), says("lost digits"));
  CHECK_THROWS_WITH(read("4.45312E15"), says("spreadsheet"));
  CHECK_THROWS_WITH(read("4453121267673110"), says("spreadsheet"));
  CHECK_THROWS_WITH(read(R"({"position": 4453})"), says("must be text"));

  const auto notes_on = [](const char* text) {
    return notes_of(text, {.first_column = FirstColumn::zero});
  };
  CHECK_THAT(notes_on("id,score\n1,2").at(0), says("from the column 'id'"));
  CHECK(notes_on("position,score\n1,2").empty());
  CHECK_THAT(notes_on("33\n33420101565620100").at(0), says("list:2: every move after the 15th"));
  CHECK(notes_on("33420101565620123\n33420101565620100").empty());
}

TEST_CASE("a data set of another version is refused") {
  const std::string refusal = "the data set has version 2, but this connectk reads version 1";
  CHECK(read_list(R"({"position": "44", "version": 1})") == Texts{"44"});
  CHECK(read_list(R"({"position": "44", "k": 9, "version": 2})") == Texts{"list:1: " + refusal});
  CHECK_THROWS_WITH(read(R"({"position": "44", "version": "1.1"})"), says("version '1.1'"));
  CHECK(read_list("position,score_1,version\n44,0,2\n4,0,1") == Texts{"list:2: " + refusal, "4"});
  // Other people's files have versions of their own.
  CHECK(read(R"({"moves": "44", "version": 2})") == "44");
  CHECK(read_list("position,version\n44,2") == Texts{"44"});
}

TEST_CASE("what a link or JSON carries is read as typed, and is not JSON again") {
  CHECK(read(R"({"position": "\u0044dec"})") == "4453");
  CHECK(read(R"({"position": "https://example.org/?pos=+4453+"})") == "4453");
  CHECK_THROWS_WITH(read(R"(?pos={"position":"4"})"), says("more JSON"));
  CHECK_THROWS_WITH(read(R"({"position": "{\"position\": \"4\"}"})"), says("more JSON"));
}

TEST_CASE("UTF-16 is read, beyond its first plane too") {
  std::string little;
  std::string big;
  for (const char16_t unit : std::u16string_view(u"\ufeff⚪⚪\r\n🔴🟡\r\n")) {
    little += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
    big += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
  }
  CHECK(read_list(little, {Shape(2, 2, 2)}) == Texts{"2/ry"});
  CHECK(read_list(big, {Shape(2, 2, 2)}) == Texts{"2/ry"});
}

TEST_CASE("grids are told apart from the lines around them") {
  const std::string grid = grid_on("...O...\n..OXX..\n");
  CHECK(read_list("44\n1 2 3 4 5 6 7\n" + grid + "1212121\n") == Texts{"44", fen, "1212121"});
  CHECK(read_list("+-------+\n" + grid + "+-------+\n1234567\n\n1234567") == Texts{fen, "1234567"});
  CHECK(read_list("120\n121\n0\n1").at(1) == "121");
  CHECK(read_list("0\n1").at(1) == "1");
  CHECK(read_list("1212121\n1122112\n") == Texts{"1212121", "1122112"});
  for (const std::string& bad : {".......\n" + grid, grid + grid, replaced(grid, ".O.", ".Z.")}) {
    const Texts entries = read_list("\n" + bad + "\n44");
    REQUIRE(entries.size() == 2);
    CHECK_THAT(entries[0], says("list:2: "));
    CHECK(entries[1] == "44");
  }
}

}  // namespace
}  // namespace connectk
