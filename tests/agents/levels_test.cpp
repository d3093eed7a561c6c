#include "agents/levels.hpp"

#include <fstream>
#include <set>
#include <string>
#include <vector>

#include <fmt/core.h>

#include <connectk/notation.hpp>
#include <connectk/registry.hpp>

#include "tests/support/catch.hpp"
#include "util/random.hpp"

namespace connectk::test {
namespace {

// As a config lists it.
std::string entry_of(const Level& level) {
  std::string entry = fmt::format("  - {{name: {}, type: ", level.name);
  for (const char letter : level.agent) {
    if (letter == ':' || letter == ',') {
      entry += ", ";
    } else {
      entry += letter == '=' ? std::string(": ") : std::string(1, letter);
    }
  }
  return entry + "}";
}

// As computer_move(), but with no clock that could cut a search short.
Game play_game(const Level& first, const Level& second, Random& random) {
  Game game;
  while (!game.over()) {
    const Level& level = game.to_move() == Player::first ? first : second;
    const auto agent = AgentRegistry().make(parse_agent_spec(level.agent), game.shape());
    agent->start_game(random.next());
    game.play(agent->choose(game, {}).column);
  }
  return game;
}

}  // namespace

TEST_CASE("the shipped config lists the game's levels") {
  std::vector<std::string> expected;
  for (const Level& level : levels()) expected.push_back(entry_of(level));
  std::vector<std::string> listed;
  std::ifstream config(CONNECTK_SOURCE_DIR "/configs/levels.yaml");
  for (std::string line; std::getline(config, line);) {
    if (line.starts_with("  - ")) listed.push_back(line);
  }
  CHECK(listed == expected);
}

TEST_CASE("a level is an agent that any command can name") {
  const Game game = parse_moves("4453", Shape());
  const auto agent = AgentRegistry().make(parse_agent_spec("level:Learner"), game.shape());
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    agent->start_game(seed);
    CHECK(agent->choose(game, {}).column == computer_move(levels()[2], game, seed, {}).column);
  }
  CHECK_THROWS_WITH(AgentRegistry().check(parse_agent_spec("level:exprt")), says("'expert'"));
}

TEST_CASE("each quick level scores from 60% to 90% against the one below, in varied games") {
  constexpr int games = 300;
  Random random(1);
  for (int rank = 1; rank <= 4; ++rank) {
    const Level& upper = levels()[rank];
    const Level& lower = levels()[rank - 1];
    INFO(upper.name);
    double points = 0;
    std::set<std::string> distinct;
    for (int n = 0; n < games; ++n) {
      const Game game =
          n % 2 == 0 ? play_game(upper, lower, random) : play_game(lower, upper, random);
      if (game.winner() == player_at(n)) points += 1;
      if (!game.winner()) points += 0.5;
      distinct.insert(format_moves(game.moves(), game.shape()));
    }
    CHECK(points >= 0.6 * games);
    CHECK(points <= 0.9 * games);
    CHECK(std::ssize(distinct) > games * 9 / 10);
  }
}

TEST_CASE("the top levels block one end of an open three, though all is lost") {
  const Game game = parse_moves("44553", Shape());
  for (const Level& level : levels().last(3)) {
    INFO(level.name);
    std::set<int> played;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
      played.insert(computer_move(level, game, seed, {}).column.number());
    }
    CHECK(played == std::set{2, 6});
  }
}

TEST_CASE("the top levels keep to their time on a large board, and claim no proof there") {
  const Game game(Shape(26, 18, 6));
  for (const Level& level : levels().last(3)) {
    INFO(level.name);
    // No search of this board would ever end, but for its limit.
    CHECK_FALSE(computer_move(level, game, 1, {}).proven);
  }
}

}  // namespace connectk::test
