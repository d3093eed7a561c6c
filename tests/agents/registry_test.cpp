#include <connectk/registry.hpp>

#include <connectk/error.hpp>

#include "agents/agent_option.hpp"
#include "tests/support/catch.hpp"

namespace connectk::test {
namespace {

using Texts = std::vector<std::string>;

// A type from outside the library, with the kinds of option that no built-in one has.
AgentType outside_type(std::optional<AgentSettings>& seen) {
  using enum AgentOption::Kind;
  return {.name = "outside",
          .options = {{.name = "command", .kind = list, .summary = "what to run", .required = true},
                      {.name = "weights", .kind = file},
                      {.name = "ponder", .kind = boolean, .default_value = "false"},
                      {.name = "notation", .kind = word, .words = {"letters", "squares"}}},
          .make = [&seen](const AgentSettings& settings, Shape shape) {
            seen = settings;
            return AgentRegistry().make({"random"}, shape);
          }};
}

TEST_CASE("a spec is a type with options") {
  CHECK(parse_agent_spec("random").options.empty());
  const AgentSpec spec = parse_agent_spec(" ugi : command=./a , command=--b=c:d,time = 1s");
  CHECK(spec.type == "ugi");
  CHECK(spec.options.at("command") == Texts{"./a", "--b=c:d"});
  CHECK(spec.options.at("time") == Texts{"1s"});
}

TEST_CASE("a bad spec is refused with its cause") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"", "the type is missing"},
      {":depth=3", "the type is missing"},
      {"alphabeta,depth=3", "the colon is missing"},
      {"alphabeta:8", "expected key=value, not '8'"},
      {"alphabeta:depth=8,", "expected key=value, not ''"},
      {"mtcs", "did you mean 'mcts'"},
      {"alphabeta:dpeth=3", "did you mean 'depth'"},
      {"random:depth=3", "unknown random option 'depth'"},
      {"alphabeta:depth=0", "alphabeta option 'depth': expected a whole number from 1 to 512"},
      {"alphabeta:depth=", "expected a whole number"},
      {"alphabeta:depth=3,depth=4", "expected one value, not 2"},
      {"alphabeta:time=5", "expected a duration"},
      {"mcts:exploration=nan", "expected a number from 0 to 10"},
      {"mcts:memory=1K", "expected a size from 64K to 4G"},
  }));
  CHECK_THROWS_WITH(AgentRegistry().check(parse_agent_spec(text)), says(message));
  CHECK_THROWS_AS(AgentRegistry().make(parse_agent_spec(text), Shape()), Error);
}

TEST_CASE("one option can be checked alone") {
  const AgentOption depth{"depth", AgentOption::Kind::integer, "", 1, 9};
  CHECK_NOTHROW(check_option(depth, Texts{"8"}, ""));
  CHECK_THROWS_WITH(check_option(depth, Texts{"deep"}, ""), says("not 'deep'"));
  CHECK_THROWS_WITH(check_option(depth, {}, ""), says("expected a value"));
}

TEST_CASE("traits say who plays by chance and who needs a clock") {
  const auto [text, random, needs_clock] = GENERATE(table<std::string, bool, bool>({
      {"random", true, false},
      {"greedy", true, false},
      {"alphabeta", false, true},
      {"alphabeta:depth=4", false, false},
      {"alphabeta:nodes=99", false, false},
      {"alphabeta:time=1s", false, false},
      {"mcts:exploration=1", true, true},
      {"mcts:playouts=9", true, false},
      {"mcts:time=1s", true, false},
  }));
  const AgentTraits traits = AgentRegistry().traits(parse_agent_spec(text));
  CHECK(traits.random == random);
  CHECK(traits.needs_clock == needs_clock);
}

TEST_CASE("a type from outside is checked and made like our own") {
  std::optional<AgentSettings> seen;
  AgentRegistry registry;
  registry.add(outside_type(seen));
  CHECK_THROWS_WITH(registry.add(outside_type(seen)), says("already an agent type 'outside'"));
  CHECK_THROWS_WITH(registry.add({.name = "idle"}), says("needs a name and a factory"));
  registry.add({.name = "empty", .make = [](const AgentSettings&, Shape) { return nullptr; }});
  CHECK_THROWS_WITH(registry.make({"empty"}, Shape()), says("'empty' made no agent"));

  const auto make = [&](const std::string& options) {
    AgentSpec spec = parse_agent_spec("outside:" + options);
    spec.folder = CONNECTK_SOURCE_DIR "/agents";
    return registry.make(spec, Shape());
  };
  CHECK_THROWS_WITH(make("ponder=true"), says("needs the option 'command': what to run"));
  CHECK_THROWS_WITH(make("command=a,ponder=maybe"), says("expected true or false"));
  CHECK_THROWS_WITH(make("command=a,notation=square"), says("did you mean 'squares'"));
  CHECK_THROWS_WITH(make("command=a,weights=lost"), says("/agents/lost'"));

  CHECK(make("command=a,command=b,weights=registry.cpp") != nullptr);
  if (!seen) throw Error("the factory was not called");
  CHECK(seen->list("command") == Texts{"a", "b"});
  CHECK(seen->file("weights") == CONNECTK_SOURCE_DIR "/agents/registry.cpp");
  CHECK_FALSE(seen->boolean("ponder"));
  CHECK_THROWS_WITH(seen->text("notation"), says("was not given the option 'notation'"));
}

}  // namespace
}  // namespace connectk::test
