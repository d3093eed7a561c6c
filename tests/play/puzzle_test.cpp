#include <stop_token>
#include <string>

#include <fmt/core.h>

#include "play/api/api.hpp"
#include "tests/support/catch.hpp"

namespace connectk::play {
namespace {

constexpr std::string_view usual_shape = R"("shape": {"width": 7, "height": 6, "k": 4})";

std::string position_field(std::string_view moves) {
  return fmt::format(R"("position": {{{}, "moves": [{}]}})", usual_shape, moves);
}

std::string attempt_body(std::string_view moves, std::string_view kind, int within,
                         std::string_view column) {
  return fmt::format(R"({{{}, "goal": {{"kind": "{}", "moves": {}}}, "column": {}}})",
                     position_field(moves), kind, within, column);
}

Fields answer_to(Api& api, std::string_view route, const std::string& body) {
  const Reply reply = api.post(route, body);
  INFO(reply.json);
  REQUIRE(reply.status == 200);
  return Fields(reply.json);
}

}  // namespace

TEST_CASE("a puzzle's moves are ruled on in words, and change no session") {
  Api api({});
  const std::string before = api.state().json;
  const auto ruling = [&](std::string_view moves, std::string_view kind, int within, int column) {
    const Fields answer =
        answer_to(api, "attempt", attempt_body(moves, kind, within, std::to_string(column)));
    return answer.text("ruling") + ": " + answer.text("text");
  };
  CHECK(ruling("3,3,4,4", "win", 2, 2) == "right: Right. Against column 2, red now wins in 1.");
  CHECK(ruling("3,3,4,4,2,1", "win", 1, 5) == "solved: Solved! Column 6 makes 4 in a row.");
  CHECK(ruling("3,3,4,4,2,2", "win", 1, 0) ==
        "slower: Column 1 wins too, but takes 2 moves. Look for the win in 1.");
  CHECK(ruling("3,3,4", "survive", 2, 4) ==
        "wrong: Column 5 loses: red answers in column 3 and wins in 2 moves.");
  CHECK(ruling("3,3,4", "survive", 2, 2) ==
        "solved: Solved! Column 3 holds for now: red has no win within 2 moves.");

  const Fields solution = answer_to(api, "attempt", attempt_body("3,3,4,4", "win", 2, "null"));
  CHECK(solution.numbers("line", 6) == std::vector<std::int64_t>{2, 1, 5});
  CHECK(solution.objects("hints").front().text("text") ==
        "The win can end on the marked cells, in columns 3 to 6.");
  CHECK(solution.objects("hints").back().number("column") == 2);
  CHECK(api.state().json == before);
}

TEST_CASE("levels rise and fall, within what the board has") {
  Api api({});
  const auto levels = [&](int width, int height, int k, int level) {
    const Fields fields =
        answer_to(api, "puzzle",
                  fmt::format(R"({{"shape": {{"width": {}, "height": {}, "k": {}}},)"
                              R"( "level": {}, "seed": 1}})",
                              width, height, k, level))
            .object("levels");
    return std::vector{fields.number("failed"), fields.number("now"), fields.number("solved")};
  };
  CHECK(levels(7, 6, 4, 1) == std::vector{1, 1, 2});
  CHECK(levels(7, 6, 4, 4) == std::vector{3, 4, 5});
  CHECK(levels(3, 3, 3, 1000) == std::vector{8, 9, 9});
  CHECK(levels(4, 4, 2, 6) == std::vector{5, 6, 6});
}

TEST_CASE("the puzzle of the day does not depend on what the coach has learned") {
  const std::string body =
      fmt::format(R"({{{}, "date": {{"year": 2027, "month": 2, "day": 3}}}})", usual_shape);
  Api api({});
  const std::string first = api.post("puzzle", body).json;
  CHECK(Fields(first).object("goal").number("moves") == 4);
  answer_to(api, "attempt", attempt_body("3,3,4,4", "win", 2, "0"));
  CHECK(api.post("puzzle", body).json == first);

  static std::stop_source stopped;
  stopped.request_stop();
  CHECK(Fields(api.post("puzzle", body, stopped.get_token()).json).flag("interrupted"));
}

TEST_CASE("a mistake in a game that was set up can be retried") {
  Api api({});
  const std::string setup = R"("setup": "7/7/7/7/7/3r3")";
  const Fields puzzle =
      answer_to(api, "puzzle",
                fmt::format(R"({{"position": {{{}, {}, "moves": [3, 4]}}, "played": 4}})",
                            usual_shape, setup));
  CHECK(puzzle.text("note") == "In the game, black played column 5.");
  CHECK(puzzle.text("text") == "Black to move. Find a move that keeps the win.");
  CHECK(puzzle.object("board").has("setup"));
}

TEST_CASE("a bad request for a puzzle is told what is wrong") {
  Api api({});
  const auto refuses = [&](std::string_view route, const std::string& body, const char* why) {
    const Reply reply = api.post(route, body);
    CHECK(reply.status == 400);
    CHECK_THAT(reply.json, test::says(why));
  };
  const auto on_usual_board = [](std::string_view fields) {
    return fmt::format("{{{}, {}}}", usual_shape, fields);
  };
  refuses("puzzle", "{}", "shape");
  refuses("puzzle", on_usual_board(R"("level": -1, "seed": 1)"), "level");
  refuses("puzzle", on_usual_board(R"("level": 1)"), "seed");
  refuses("puzzle", on_usual_board(R"("level": 1, "seed": 1, "theme": "x")"), "attack, defence");
  refuses("puzzle", on_usual_board(R"("date": {"year": 2027, "month": 2, "day": 29})"), "no such");
  refuses("puzzle", fmt::format(R"({{{}, "played": 7}})", position_field("")), "column");
  refuses("attempt", attempt_body("", "draw", 1, "0"), "unknown kind");
  refuses("attempt", attempt_body("", "win", 0, "0"), "at least one move");
  refuses("attempt", attempt_body("", "win", 257, "0"), "moves");
  refuses("attempt", attempt_body("0,0,0,0,0,0", "win", 1, "0"), "full");
  refuses("attempt", attempt_body("0,1,0,1,0,1,0", "win", 1, "2"), "over");
}

}  // namespace connectk::play
