#include "tournament/config/config.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include <connectk/error.hpp>
#include <connectk/game.hpp>

#include "tests/support/catch.hpp"

namespace connectk {
namespace {

using test::says;

std::string two_agents() { return "agents: [{type: random}, {type: greedy}]\n"; }

AgentRegistry with_test_type() {
  using enum AgentOption::Kind;
  AgentRegistry registry;
  registry.add(
      {.name = "probe",
       .options = {{"depth", integer, "", 1, 9}, {"file", file, ""}, {"command", list, ""}},
       .make = [](const AgentSettings&, Shape) { return std::unique_ptr<Agent>(); },
       .traits =
           [](const AgentSettings& given) { return AgentTraits{false, !given.has("depth")}; }});
  return registry;
}

Config parse(const std::string& text) { return parse_config(text, "in/c.yaml", with_test_type()); }

// Each column from the bottom up; of a position and its mirror image, the lesser.
using Picture = std::vector<std::string>;

Picture picture_of(std::span<const Column> moves, Shape shape) {
  Picture columns(shape.width());
  for (std::size_t ply = 0; ply < moves.size(); ++ply) columns[moves[ply].index()] += "xo"[ply % 2];
  return std::min(columns, Picture(columns.rbegin(), columns.rend()));
}

void collect_open_positions(Game& game, int plies, std::set<Picture>& found) {
  if (game.ply() == plies) {
    if (!game.over()) found.insert(picture_of(game.moves(), game.shape()));
    return;
  }
  for (const Column column : game.legal_moves()) {
    game.play(column);
    collect_open_positions(game, plies, found);
    game.undo();
  }
}

TEST_CASE("only the agents are required") {
  const Config config = parse(two_agents());
  CHECK(config.name == "c");
  CHECK(config.shape == Shape());
  CHECK(config.rules.games == 100);
  CHECK(config.opening_plies == 4);
  CHECK(config.entrants[1].name == "greedy");
  CHECK(parse(two_agents() + "board: 2x2\nk: 2").opening_plies == 2);
  CHECK(parse(two_agents() + "board: 1x1").opening_plies == 0);
}

TEST_CASE("a config is read as people save it") {
  const Config config = parse(
      "\xef\xbb\xbf---\r\nname: \"caf\xc3\xa9\"  \r\n\r\nboard: {width: 010, height: 7}\r\nk: 5\r\n"
      "openings: 0\r\nagents:\r\n  - &a {name: 'it''s', type: probe, depth: 3}\r\n"
      "  - {name: \"b\\\"\", <<: *a, command: [x, y]}\r\n  - type: probe\r\n");
  CHECK(config.name == "caf\xc3\xa9");
  CHECK(config.shape == Shape(10, 7, 5));
  CHECK(config.opening_plies == 0);
  CHECK(config.entrants[0].name == "it's");
  CHECK(config.entrants[1].name == "b\"");
  CHECK(config.entrants[1].spec.options.at("depth") == std::vector<std::string>{"3"});
  CHECK(config.entrants[1].spec.options.at("command") == std::vector<std::string>{"x", "y"});
  // Only an agent that nothing else would stop gets a clock.
  CHECK(!config.entrants[0].limits.move_time);
  CHECK(config.entrants[2].limits.move_time == std::chrono::milliseconds(100));
}

TEST_CASE("an agent's own limits replace the event's time, and keep its margin") {
  using namespace std::chrono_literals;
  const Config config = parse(
      "limits: {clock: 2s, increment: 5ms, margin: 0}\n"
      "agents: [{type: probe}, {type: random, limits: {move_time: 1s, load_time: 3s}}]");
  const TimeLimits& usual = config.entrants[0].limits;
  const TimeLimits& own = config.entrants[1].limits;
  CHECK(!usual.move_time);
  CHECK(usual.clock.value_or(GameClock()).left == 2s);
  CHECK(usual.clock.value_or(GameClock()).increment == 5ms);
  CHECK(!own.clock);
  CHECK(own.move_time == 1s);
  CHECK(own.margin == 0s);
  CHECK(own.load_time == 3s);
}

TEST_CASE("a bad setting is refused with its line and key") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"gmes: 10", "in/c.yaml:2: unknown key 'gmes'; did you mean 'games'?"},
      {"limits: {time: 1s}", ":2: unknown key 'time'; did you mean 'move_time'?"},
      {"seed: 1\nseed: 2", ":3: the key 'seed' is repeated from line 2"},
      {"# note\rgames: 7", ":3: games: 7 is odd"},
      {"games: 7", ":2: games: 7 is odd"},
      {"games: 1e2", ":2: games: expected a whole number"},
      {"games: [2]", ":2: games: expected one value, not a list"},
      {"games:", ":2: games: expected one value, not nothing"},
      {"k: 1", ":2: k: expected a whole number from 2"},
      {"board: 26x26", ":2: board: a board of 26 columns x 26 rows cannot be played"},
      {"board: {width: 7}", ":2: board: the key 'height' is missing"},
      {"format: roundrobin", ":2: format: unknown format 'roundrobin'; did you mean 'round-robin'"},
      {"rounds: 1", ":2: rounds: this key needs 'format: swiss'"},
      {"format: swiss\nrounds: 2", ":3: rounds: expected a whole number from 1 to 1"},
      {"format: gauntlet\nchallengers: 2", ":3: challengers: expected a whole number from 1 to 1"},
      {"format: knockout\nsprt: {}", ":3: sprt: a test needs exactly two agents"},
      {"sprt: {elo0: 10}", ":2: sprt: elo0 (10) must be less than elo1 (10)"},
      {"sprt: {model: normalised}", "did you mean 'normalized'?"},
      {"limits: {increment: 1s}", ":2: increment: it needs a clock"},
      {"openings: {plies: 2, file: o.txt}", ":2: plies: openings come from 'plies' or from 'file'"},
      {"openings: {length: 30}", ":2: length: this key needs 'only: long'"},
      {"board: 4x4\nk: 3\nopenings: {plies: 0, only: drawn}", "the solver found no such opening"},
      {"name: ../up", ":2: name: '../up' cannot name a folder"},
      {"limits:\n  move_time: 100", ":3: move_time: expected a duration"},
      {"openings: 4", ":2: openings: expected keys and values"},
      {"openings: {plies:4}", ":2: write 'plies:4' as 'key: value'"},
      {"k: 2\nopenings: {plies: 40}", ":3: openings: no game was still open"},
      {"name: \"open\ngames: 4\n", ":2: a quote is opened but not closed"},
      {"name: 'open\ngames: 4", ":2: a quote is opened but not closed"},
      {"limits:\n\tmove_time: 1s", "indent with spaces, not tabs"},
      {"limits:\n\u00a0 clock: 1s", ":3: the line is indented with no-break spaces"},
      {"\t\n\t# blank rows count\r\n \t \rgames: 3", ":5: games: "},
      {"---\ngames: 4", ":2: a second YAML document"},
      {"name: &a [*a]", ":2: this alias is inside what it stands for"},
      {"name: " + std::string(5000, '[') + std::string(5000, ']'), ":2: nested more than 16 deep"},
  };
  for (const auto& [text, message] : cases) {
    CHECK_THROWS_WITH(parse(two_agents() + text), says(message));
  }
}

TEST_CASE("a bad agent is refused with its line and key") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{type: gredy}", ":3: type: unknown agent type 'gredy'; did you mean 'greedy'?"},
      {"{typ: greedy}", ":3: unknown key 'typ'; did you mean 'type'?"},
      {"{name: b}", ":3: the key 'type' is missing"},
      {"{name: a, type: greedy}", ":3: name: the agent on line 2 is called 'a' too"},
      {R"({name: "\e[0m", type: greedy})", ":3: name: expected 1 to 100 bytes of printable"},
      {"type: probe\n    dept: 3", ":4: unknown key 'dept'; did you mean 'depth'?"},
      {"type: probe\n    depth: 10", ":4: depth: expected a whole number from 1 to 9"},
      {"{type: probe, depth: [3]}", ":3: depth: expected one value, not a list"},
      {"{type: probe, file: bot.py}", ":3: file: there is no file 'in/bot.py'"},
      {"[greedy]", ":3: expected an agent"},
  };
  for (const auto& [text, message] : cases) {
    CHECK_THROWS_WITH(parse("agents:\n  - {name: a, type: random}\n  - " + text), says(message));
  }
  CHECK_THROWS_WITH(parse("agents: [{type: random}]"), says(":1: agents: expected 2 to 500"));
  CHECK_THROWS_WITH(parse("games: 2"), says(":1: the key 'agents' is missing"));
  CHECK_THROWS_WITH(parse(""), says(":1: expected keys and values"));
}

TEST_CASE("aliases cannot multiply without limit") {
  std::string text = "a0: &a0 [x, x]\n";
  for (int level = 1; level < 10; ++level) {
    text += "a" + std::to_string(level) + ": &a" + std::to_string(level) + " [x";
    for (int copy = 0; copy < 10; ++copy) text += ", *a" + std::to_string(level - 1);
    text += "]\n";
  }
  CHECK_THROWS_WITH(parse(text), says("more than 50,000 values"));
}

TEST_CASE("openings are all the open positions, each once, mirror images aside") {
  for (const auto& [shape, plies] : {std::pair(Shape(), 0), std::pair(Shape(), 4),
                                     std::pair(Shape(4, 2, 3), 6), std::pair(Shape(1, 9, 4), 5)}) {
    Game game(shape);
    std::set<Picture> expected;
    collect_open_positions(game, plies, expected);

    const Openings all = Openings::random(shape, plies, 10'000, 7);
    std::set<Picture> found;
    for (int i = 0; i < all.size(); ++i) found.insert(picture_of(all[i], shape));
    CHECK(found == expected);
    CHECK(all.size() == std::ssize(expected));
    CHECK(std::ranges::equal(all[all.size()], all[0]));

    const Openings few = Openings::random(shape, plies, 5, 7);
    for (int i = 0; i < few.size(); ++i) CHECK(std::ranges::equal(few[i], all[i]));
  }
}

}  // namespace
}  // namespace connectk
