#include <connectk/tournament.hpp>

#include <unistd.h>

#include <fstream>
#include <stdexcept>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "core/game_record.hpp"
#include "tests/support/catch.hpp"
#include "util/random.hpp"

namespace connectk {
namespace {

namespace fs = std::filesystem;
using test::says;

class Scratch {
 public:
  Scratch() { fs::create_directories(folder_); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  fs::path out() const { return folder_ / "out"; }

  // Of the type "mine" against random play.
  fs::path config() const {
    std::ofstream(folder_ / "c.yaml") << "games: 10\nagents: [{type: mine}, {type: random}]\n";
    return folder_ / "c.yaml";
  }

  std::vector<GameRecord> games() const {
    std::vector<GameRecord> records;
    std::ifstream file(out() / "games.jsonl");
    for (std::string line; std::getline(file, line);) {
      const auto entry = parse_later_line(line, Shape());
      const auto* const record = std::get_if<GameRecord>(&entry);
      // Times differ from run to run.
      if (record) records.emplace_back(*record).thinking.reset();
    }
    return records;
  }

 private:
  fs::path folder_ = fs::temp_directory_path() / ("connectk-test-" + std::to_string(getpid()));
};

using Rule = std::function<Column(const Game&)>;

class RuleAgent final : public Agent {
 public:
  explicit RuleAgent(Rule rule) : rule_(std::move(rule)) {}
  void start_game(std::uint64_t /*seed*/) override {}
  Choice choose(const Game& game, const MoveLimits& /*limits*/) override { return {rule_(game)}; }

 private:
  Rule rule_;
};

AgentRegistry with_mine(const Rule& rule) {
  AgentRegistry registry;
  registry.add({.name = "mine", .make = [rule](const AgentSettings&, Shape) {
                  return std::make_unique<RuleAgent>(rule);
                }});
  return registry;
}

Column leftmost(const Game& game) { return game.legal_moves().front(); }

TEST_CASE("a user's own agent plays, and a stopped event resumes to the same games") {
  std::vector<GameRecord> unbroken;
  {
    const Scratch scratch;
    CHECK(Tournament(scratch.config(), with_mine(leftmost)).run({scratch.out(), 1}).finished);
    unbroken = scratch.games();
    CHECK(unbroken.size() == 10);
  }
  const Scratch scratch;
  std::stop_source stop;
  int moves = 0;
  const Tournament tournament(scratch.config(), with_mine([&](const Game& game) {
                                if (++moves != 15) return leftmost(game);
                                stop.request_stop();
                                return game.legal_moves().back();
                              }));
  const TournamentRun stopped = tournament.run({scratch.out(), 1, stop.get_token()});
  CHECK(!stopped.finished);
  CHECK(stopped.standings.games > 0);
  const TournamentRun resumed = tournament.run({scratch.out(), 1});
  CHECK(resumed.finished);
  CHECK(resumed.earlier_games == stopped.standings.games);
  CHECK(scratch.games() == unbroken);
}

TEST_CASE("an agent that throws or cheats forfeits only its own games") {
  const bool throws = GENERATE(false, true);
  const Scratch scratch;
  const Tournament tournament(scratch.config(), with_mine([&](const Game&) {
                                if (throws) throw std::runtime_error("no idea");
                                return Column(99);
                              }));
  CHECK_THROWS_WITH(tournament.dry_run({scratch.out()}),
                    says("agent 'mine' could not make a move"));
  const TournamentRun run = tournament.run({scratch.out(), 2});
  CHECK(run.standings.agents.back().name == "mine");
  CHECK(run.standings.agents.back().forfeits == 10);
  for (const GameRecord& record : scratch.games()) {
    CHECK(record.reason == (throws ? Reason::crash : Reason::illegal));
    CHECK_THAT(record.detail, says(throws ? "no idea" : "column 100 is off the board"));
  }
}

// Says that each move took 30 ms, and forfeits when its clock has less.
class SlowAgent final : public Agent {
 public:
  void start_game(std::uint64_t /*seed*/) override {}
  std::string log() const override { return "still \x1b thinking\n"; }

  Choice choose(const Game& game, const MoveLimits& limits) override {
    constexpr std::chrono::milliseconds time(30);
    if (limits.time_allowed(game) < time) throw Forfeit(Forfeit::Cause::time, "out of time");
    return {.column = leftmost(game), .time = time};
  }
};

TEST_CASE("a clock is charged for each move, and gains its increment") {
  const Scratch scratch;
  AgentRegistry registry;
  registry.add({.name = "mine",
                .make = [](const AgentSettings&, Shape) { return std::make_unique<SlowAgent>(); }});
  const fs::path config = scratch.config();
  std::ofstream(config, std::ios::app) << "openings: 0\nlimits: {clock: 50ms, increment: 10ms}";
  const TournamentRun run = Tournament(config, registry).run({scratch.out(), 1});
  CHECK(scratch.games().size() == 10);
  for (const GameRecord& record : scratch.games()) {
    CHECK(record.reason == Reason::time);
    CHECK(record.moves.size() == (record.first == "mine" ? 4 : 5));
  }
  CHECK_THAT(run.standings.notes.back(), says("logs/1-mine.log"));
  std::string log;
  std::getline(std::ifstream(run.logs.at(0)), log, '\0');
  CHECK_THAT(log, says("out of time\n  still \\x1"));
}

TEST_CASE("only so many agents stay alive, and more where they are slow to start") {
  const auto [holds_process, kept] = GENERATE(table<bool, long>({{false, 8}, {true, 24}}));
  const auto life = std::make_shared<int>();  // Each agent holds a copy.
  long most_alive = 0;
  AgentRegistry registry;
  registry.add({.name = "mine",
                .make =
                    [&](const AgentSettings&, Shape) {
                      most_alive = std::max(most_alive, life.use_count());
                      return std::make_unique<RuleAgent>(
                          [life](const Game& game) { return leftmost(game); });
                    },
                .traits = [traits = AgentTraits{.holds_process = holds_process}](
                              const AgentSettings&) { return traits; }});
  const Scratch scratch;
  const fs::path config = scratch.config();
  std::string text = "format: gauntlet\ngames: 2\nagents:\n";
  for (int n = 0; n < 30; ++n) text += fmt::format("  - {{name: a{}, type: mine}}\n", n);
  std::ofstream(config) << text;
  CHECK(Tournament(config, registry).run({scratch.out(), 1}).standings.games == 58);
  CHECK(most_alive == kept);
  CHECK(life.use_count() == 1);
}

TEST_CASE("an agent that cannot be made stops the event before it has a folder") {
  const Scratch scratch;
  AgentRegistry registry;
  registry.add({.name = "mine", .make = [](const AgentSettings&, Shape) -> std::unique_ptr<Agent> {
                  throw Error("only plays 8x8");
                }});
  CHECK_THROWS_WITH(Tournament(scratch.config(), registry).run({scratch.out()}),
                    says("agent 'mine': only plays 8x8"));
  CHECK(!fs::exists(scratch.out()));
}

TEST_CASE("records of finished and open games are read back as they were written") {
  Random random(3);
  for (const Shape shape : {Shape(), Shape(12, 2, 5), Shape(2, 2, 3)}) {
    CHECK(parse_header(format_header({shape})).shape == shape);
    for (int id = 1; id <= 100; ++id) {
      Game game(shape);
      while (!game.over() && random.below(30) > 0) game.play(random.pick(game.legal_moves()));
      const GameRecord record{id,
                              "\"a\"",
                              "b\\",
                              {game.moves().begin(), game.moves().end()},
                              random.below(game.ply() + 1),
                              game.result(),
                              reason_of(game)};
      CHECK(std::get<GameRecord>(parse_later_line(format_record(record, shape), shape)) == record);
    }
  }
}

TEST_CASE("a record that cannot be true is refused") {
  const auto parse = [](const std::string& rest) {
    return parse_later_line(R"({"id":1,"first":"a","second":"b","opening":"12",)" + rest + "}", {});
  };
  CHECK_NOTHROW(parse(R"("moves":"1212121","result":"first","reason":"line","new":[])"));
  CHECK_THROWS_WITH(parse(R"("moves":"1212121","result":"second","reason":"line")"),
                    says("do not agree"));
  CHECK_THROWS_WITH(parse(R"("moves":"12","result":"draw","reason":"time")"), says("do not agree"));
  CHECK_THROWS_WITH(parse(R"("moves":"1","result":null,"reason":null)"), says("the opening"));
  CHECK_THROWS_WITH(parse(R"("moves":"128","result":null,"reason":null)"), says("moves: move 3"));
  CHECK_THROWS_WITH(parse(R"("moves":12)"), says("'moves' must be text"));
  CHECK_THROWS_WITH(parse(R"("moves":"12")"), says("'result' is missing"));
  CHECK_THROWS_WITH(parse_header(R"({"format":"connectk-games","version":2})"), says("version 2"));
}

TEST_CASE("an event needs no file for its config") {
  const Scratch scratch;
  const Tournament tournament = Tournament::from_text(
      R"({"games": 4, "agents": [{"type": "random"}, {"type": "greedy"}]})", "duel");
  CHECK(tournament.plan().name == "duel");
  CHECK(tournament.run({.folder = scratch.out()}).standings.games == 4);
  CHECK_THROWS_WITH(Tournament::from_text("{}"), says("config:1: the key 'agents' is missing"));
}

}  // namespace
}  // namespace connectk
