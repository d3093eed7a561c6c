// External bots, as real processes. Each is a few words of shell around a minimal engine.
#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <filesystem>
#include <thread>

#include <connectk/notation.hpp>
#include <connectk/registry.hpp>

#include "agents/external/scratch_folder.hpp"
#include "agents/external/stopwatch.hpp"
#include "agents/external/transcript.hpp"
#include "agents/external/ugi.hpp"
#include "agents/external/ugi_client.hpp"
#include "agents/external_agent.hpp"
#include "agents/overage.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "util/file.hpp"
#include "util/text.hpp"

namespace connectk::test {
namespace {

using namespace std::chrono_literals;
using Cause = Forfeit::Cause;
using Clock = std::chrono::steady_clock;

std::unique_ptr<Agent> shell(const std::string& script, Shape shape = {}) {
  return AgentRegistry().make({"ugi", {{"command", {"bash", "-c", script}}}}, shape);
}

std::string engine_that(const std::string& on_go, const std::string& on_ugi = ":") {
  return "while read -r word rest; do case $word in ugi) " + on_ugi +
         "; echo ugiok;; isready) echo readyok;; quit) exit;; go) " + on_go + ";; esac; done";
}

Forfeit forfeit_of(Agent& agent, const MoveLimits& limits, const Game& game = Game()) {
  try {
    agent.choose(game, limits);
  } catch (const Forfeit& forfeit) {
    return forfeit;
  }
  throw Error("it made a move");
}

// Those that the bot named on its standard error, as in "pid 123".
std::vector<pid_t> pids_in(const std::string& log) {
  std::vector<pid_t> pids;
  for (const std::string_view line : split(log, '\n')) {
    if (const auto pid = external::number_after("pid", line))
      pids.push_back(static_cast<pid_t>(*pid));
  }
  return pids;
}

std::ptrdiff_t open_descriptors() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
}

TEST_CASE("each fault is a forfeit of its own kind, and the bot is then restarted") {
  const auto [on_go, cause, message] = GENERATE(table<std::string, Cause, std::string>({
      {"sleep 60", Cause::time, "made no move within 100ms and the margin of 5ms"},
      {"kill -STOP $$", Cause::time, "made no move"},
      {"yes", Cause::time, "made no move"},
      {"yes >&2", Cause::time, "made no move"},
      {"cat /dev/zero", Cause::time, "made no move"},
      {"exec >&-; sleep 60", Cause::time, "made no move"},
      {"echo oh no >&2; exit 3", Cause::crash, "exited with status 3: oh no"},
      {"sleep 60 & exit", Cause::crash, "exited with status 0"},
      {"kill -TERM 0", Cause::crash, "was killed by SIGTERM"},
      {"echo bestmove h", Cause::illegal, "'h' is not one of the legal moves: a b c e f g"},
      {"echo bestmove d", Cause::illegal, "'d' is not"},
      {"echo bestmove 0000", Cause::illegal, "'0000' is not"},
      {"echo bestmove", Cause::illegal, "'' is not"},
      {"printf 'bestmove \\033c\\n'", Cause::illegal, "'\\x1bc' is not"},
  }));
  CAPTURE(on_go);
  const auto descriptors = open_descriptors();
  const auto agent = shell(engine_that(on_go, "echo pid $$ >&2"));
  const MoveLimits limits{.move_time = cause == Cause::time ? 100ms : 60s, .margin = 5ms};
  for (int game = 0; game < 2; ++game) {
    agent->start_game(0);
    const std::vector<pid_t> pids = pids_in(agent->log());
    const Forfeit forfeit = forfeit_of(*agent, limits, parse_moves("444444", Shape()));
    CHECK(forfeit.cause() == cause);
    CHECK_THAT(forfeit.what(), says(message));
    CHECK(agent->log().size() < 16 << 10);
    REQUIRE(pids.size() == 1);
    CHECK(kill(pids.front(), 0) != 0);
    CHECK(open_descriptors() == descriptors);
  }
}

TEST_CASE("noise around an answer does no harm") {
  const std::string on_go = GENERATE(
      "yes info string depth 99 | head -c 3000000; echo; echo info depth 7 nodes 12; echo bestmove "
      "c",
      "head -c 3000000 /dev/zero >&2; echo info nodes 12 depth 7; echo bestmove C",
      "head -c 3000000 /dev/zero; echo bestmove a; echo info depth 7 nodes 12; echo bestmove c",
      R"(printf 'hello\r\ninfo depth 7 nodes 12\r\n best'; sleep 0.02; printf 'move\tc ponder d\r\n')");
  const auto agent = shell(engine_that(on_go));
  const Choice choice = agent->choose(Game(), {.move_time = 60s});
  CHECK(choice.column == Column(2));
  CHECK(choice.depth == 7);
  CHECK(choice.nodes == 12);
  CHECK(choice.time.has_value());
}

TEST_CASE("a bot that never reads blocks nobody") {
  const auto agent = shell("echo ugiok; yes $'readyok\\nbestmove a'");
  agent->load({1s});
  agent->start_game(0);
  const auto play_on = [&] {
    for (int move = 0; move < 100'000; ++move) agent->choose(Game(), {.move_time = 300ms});
  };
  CHECK_THROWS_WITH(play_on(), says("does not read its input"));
}

TEST_CASE("a bot that closes its input does not take us with it") {
  const auto agent = shell(engine_that("exec <&-; echo bestmove a; sleep 60"));
  agent->load({1s});
  CHECK(agent->choose(Game(), {}).column == Column(0));
  CHECK(forfeit_of(*agent, {.move_time = 20ms}).cause() == Cause::time);
}

TEST_CASE("children are ended, even those that left its session", "[orphans]") {
  const std::string ending = GENERATE("echo bestmove a", "exit");
  auto agent = shell(engine_that(
      "sleep 60 & echo pid $! >&2; (setsid bash -c 'sleep 60 & echo pid $! >&2; echo pid $$ >&2;"
      " echo; wait' &) | read -r; " +
      ending));
  if (ending == "exit") {
    CHECK(forfeit_of(*agent, {}).cause() == Cause::crash);
  } else {
    agent->choose(Game(), {});
  }
  const std::vector<pid_t> pids = pids_in(agent->log());
  agent.reset();
  CHECK(pids.size() == 3);
  for (const pid_t pid : pids) CHECK(kill(pid, 0) != 0);
}

TEST_CASE("a bot inherits no descriptor, mask or ignored signal, and outlives our thread") {
  const int leaked = fcntl(STDERR_FILENO, F_DUPFD, 77);
  const auto earlier = std::signal(SIGPIPE, SIG_IGN);
  const auto agent =
      shell(engine_that("[ -e /proc/$$/fd/77 -o -e /proc/$$/fd/3 ] && exit; grep ^Sig "
                        "/proc/self/status; echo bestmove a"));
  std::jthread([&] {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
    agent->start_game(0);
  }).join();
  std::signal(SIGPIPE, earlier);
  close(leaked);
  agent->choose(Game(), {});
  CHECK_THAT(agent->log(), says("SigBlk:\t0000000000000000"));
  CHECK_THAT(agent->log(), says("0000000\nSigCgt"));  // The C library has two signals of its own.
}

TEST_CASE("a failure to load says why") {
  CHECK_THROWS_WITH(shell("echo no weights >&2; exit 2")->load({}),
                    says("failed to load: it exited with status 2: no weights"));
  CHECK_THROWS_WITH(shell("sleep 60")->load({50ms}), says("did not say 'ugiok' within the 50ms"));
  CHECK_THROWS_WITH(shell("cat")->load({50ms}), says("does not seem to speak UGI"));
  CHECK_THROWS_WITH(shell("echo 3")->load({}), says("does not seem to speak UGI"));
  CHECK_THROWS_WITH(shell(engine_that(":"), Shape(7, 6, 5))->load({}), says("no option Connect"));
  CHECK_THROWS_WITH(
      shell(engine_that(":", "echo option name Width type spin min 4 max 8"), Shape(9, 6, 4))
          ->load({}),
      says("Width goes from 4 to 8"));
  const auto load = [](const std::string& program) {
    AgentRegistry().make({"ugi", {{"command", {program}}}, CONNECTK_SOURCE_DIR}, {})->load({});
  };
  CHECK_THROWS_WITH(load("./lost"), says("cannot run './lost': No such file or directory"));
  CHECK_THROWS_WITH(load("README.md"), says("write './README.md'"));
  CHECK_THROWS_WITH(load("./README.md"), says("chmod +x"));
  CHECK_THROWS_WITH(load("python3 bot.py"), says("a list of words"));
}

TEST_CASE("a stop is obeyed at once, whatever the bot does") {
  const auto agent = shell(engine_that("sleep 60"));
  agent->load({});
  const auto started = Clock::now();
  Choice choice{Column(-1)};
  std::jthread player(
      [&](const std::stop_token& stop) { choice = agent->choose(Game(), {.stop = stop}); });
  std::this_thread::sleep_for(20ms);
  player.request_stop();
  CHECK_THROWS_WITH(shell("sleep 60")->load({60s, player.get_stop_token()}), says("stopped"));
  player.join();
  CHECK(Game().can_play(choice.column));
  CHECK(Clock::now() - started < 10s);
}

TEST_CASE("a bot that a shutdown killed forfeits only once the runner has had its stop") {
  const std::string signal = GENERATE("TERM", "HUP");
  const std::string script = engine_that("kill -" + signal + " $$", "echo pid $PPID >&2");
  const auto agent = external::make_ugi_client(
      {.launch = {{"bash", "-c", script}}, .shutdown_grace = 10min}, Shape());
  agent->start_game(0);
  const pid_t supervisor = pids_in(agent->log()).at(0);
  std::atomic<bool> forfeited = false;
  std::string cause;
  std::jthread runner([&](const std::stop_token& stop) {
    cause = forfeit_of(*agent, {.stop = stop}).what();
    forfeited = true;
  });
  // The supervisor is reaped just before the wait, or the Forfeit.
  while (kill(supervisor, 0) == 0) std::this_thread::sleep_for(1ms);
  std::this_thread::sleep_for(20ms);
  CHECK(!forfeited);
  runner.request_stop();
  runner.join();
  CHECK_THAT(cause, says("was killed by SIG" + signal));
}

TEST_CASE("an engine is told the clocks, and held to its own") {
  const auto agent = shell(engine_that("echo \"$rest\" >&2; sleep 0.2; echo bestmove a"));
  MoveLimits limits{.clocks = {GameClock{60s, 1s}, GameClock{10ms, 0ms}}};
  CHECK(agent->choose(Game(), limits).time > 0ms);
  CHECK_THAT(agent->log(), says("p1time 60000 p2time 10 p1inc 1000 p2inc 0\n"));
  const Game second_to_move = parse_moves("4", Shape());
  CHECK(forfeit_of(*agent, limits, second_to_move).cause() == Cause::time);
  limits.margin = 60s;
  CHECK(agent->choose(second_to_move, limits).column == Column(0));
}

TEST_CASE("go has one kind of limit, and comes after the engine is ready") {
  const std::array<std::optional<GameClock>, 2> clocks{GameClock{600s}, GameClock{600s}};
  const auto said = [](external::UgiEngine engine, const MoveLimits& limits) {
    engine.launch = {{"bash", "-c", "tee /dev/stderr | " + engine_that("echo bestmove a")}};
    const auto agent = external::make_ugi_client(engine, Shape());
    agent->choose(Game(), limits);
    agent->start_game(0);  // So that tee has written all.
    return agent->log();
  };
  const std::string before = "uginewgame\nisready\nposition startpos\nisready\ngo ";
  CHECK_THAT(said({.depth = 3, .nodes = 9}, {.move_time = 9s, .clocks = clocks}),
             says(before + "depth 3\n"));
  CHECK_THAT(said({.nodes = 9}, {.clocks = clocks}), says(before + "nodes 9\n"));
  CHECK_THAT(said({}, {.move_time = 9s, .clocks = clocks}), says(before + "movetime 9000\n"));
  CHECK_THAT(said({}, {.move_time = 9s, .overage = 60s}), says(before + "movetime 9000\n"));
}

TEST_CASE("a stray bestmove is never the next move") {
  const std::string stray =
      GENERATE("echo bestmove a", "sleep 0.03; echo bestmove a", "yes bestmove a | head -9999");
  const auto agent = shell(engine_that("echo bestmove c; " + stray));
  for (int move = 0; move < 4; ++move) CHECK(agent->choose(Game(), {}).column == Column(2));
  const auto warnings = dynamic_cast<ExternalAgent&>(*agent).take_warnings();
  REQUIRE(warnings.size() == 1);
  CHECK_THAT(warnings[0], says("'bestmove' when no 'go' was waiting"));
}

TEST_CASE("an engine's set-up is not on its clock") {
  const auto agent = shell(engine_that("echo bestmove a;; position) sleep 1"));
  CHECK(agent->choose(Game(), {.move_time = 900ms}).column == Column(0));
}

TEST_CASE("overruns are paid from the bank, and then once from the margin") {
  MoveLimits limits{.move_time = 2s, .margin = 100ms, .overage = 60s};
  draw_overage(limits, 1s);
  CHECK(limits.time_allowed(Game()) == 62s);
  draw_overage(limits, 52s);
  CHECK(limits.time_allowed(Game()) == 12s);
  CHECK(limits.time_to_think(Game()) == 2s);
  draw_overage(limits, 12s + 70ms);
  CHECK(limits.time_allowed(Game()) == 2s);
  CHECK(limits.margin == 30ms);
}

TEST_CASE("a Kaggle bot sees its bank, pays from it for loading, and is warned of numpy") {
  const external::ScratchFolder folder;
  replace_file(folder.path() / "main.py", R"(import time
time.sleep(0.2)
class int64:
    __index__ = lambda self: 3
def agent(obs, config):
    print(repr(config.timeout), repr(obs.remainingOverageTime))
    return int64()
)");
  const auto agent = AgentRegistry().make(parse_agent_spec(folder.path().string()), Shape());
  auto& external = dynamic_cast<ExternalAgent&>(*agent);
  CHECK(agent->choose(Game(), {.move_time = 2s, .overage = 60s}).time > 100ms);
  CHECK(external.take_output() == "-- move 1 --\n2 60\n");
  CHECK_THAT(external.take_warnings().at(0), says("int64, which forfeits the game on Kaggle"));
  agent->start_game(0);
  CHECK_THAT(forfeit_of(*agent, {.move_time = 10ms, .overage = 20ms}).what(),
             says("within 10ms, its last 20ms of overage and the margin of 0s, of which loading"));
}

TEST_CASE("what an engine prints is kept, but not the protocol") {
  const auto agent = shell(engine_that(
      "echo plain; echo info depth 2; echo info string noted; echo oops >&2; echo bestmove a",
      "echo banner >&2"));
  agent->choose(Game(), {});
  CHECK(dynamic_cast<ExternalAgent&>(*agent).take_output() == "-- move 1 --\nplain\nnoted\noops\n");
}

TEST_CASE("a transcript is bounded, and keeps both ends of a game") {
  external::Transcript transcript;
  for (int move = 1; move <= 400; ++move) {
    transcript.begin_move(move);
    for (int line = 0; line < 100; ++line) transcript.add(std::string(1000, 'x'));
    transcript.add("end of " + std::to_string(move) + "\n");
  }
  const std::string text = transcript.take();
  CHECK(text.size() < external::Transcript::most_bytes + 100);
  CHECK(text.starts_with("-- move 1, without 92,009 earlier bytes --\n"));
  CHECK_THAT(text, says("end of 4\n-- 392 moves left out --\n-- move 397,"));
  CHECK(text.ends_with("end of 400\n"));
  CHECK(transcript.take().empty());
}

TEST_CASE("our own delay is not charged to a bot") {
  external::Stopwatch watch(50ms);
  watch.nap([](auto) { std::this_thread::sleep_for(100ms); });
  CHECK(watch.charged() == 11ms);
}

TEST_CASE("a clock is shared out so that it never runs down") {
  Game game(Shape(26, 18, 27));
  MoveLimits limits;
  GameClock& clock = limits.clocks[0].emplace(GameClock{1s, GENERATE(0ms, 5000ms)});
  while (!game.over()) {
    const auto share = limits.time_to_think(game).value_or(0s);
    REQUIRE((share > 0s && share <= clock.left / 2));
    clock.left += clock.increment - share;
    for (int turn = 0; turn < 2; ++turn) game.play(game.legal_moves().front());
  }
  limits.move_time = 1ns;
  CHECK(limits.time_to_think(Game()) == 1ns);
  CHECK(limits.time_allowed(Game()) == 1ns);
}

TEST_CASE("every notation reads back what it writes, on every board") {
  Random random(5);
  for (const Shape shape : awkward_shapes()) {
    for (const std::string_view name : external::notation_names) {
      const external::Notation notation = external::parse_notation(name);
      Game game(shape);
      while (!game.over()) game.play(random.pick(game.legal_moves()));
      std::string text;
      external::append_position(text, game, notation);
      Game replayed(shape);
      for (const auto word : words_of(external::split_at_word(text, "moves")[1], " \n")) {
        replayed.play(external::parse_move(word, replayed, notation));
      }
      CHECK(std::ranges::equal(replayed.moves(), game.moves()));
    }
  }
}

TEST_CASE("a Kaggle file plays from a board that was set up") {
  const auto agent = AgentRegistry().make(
      parse_agent_spec(CONNECTK_SOURCE_DIR "/configs/bots/lookahead.py"), Shape());
  Game game = parse_position("7/7/7/7/y5r/y5r", Shape());
  game.play(Column(6));
  CHECK(agent->choose(game, {}).column == Column(6));
}

}  // namespace
}  // namespace connectk::test
