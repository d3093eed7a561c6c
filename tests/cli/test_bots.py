"""External bots in whole tournaments, and Kaggle files as people write them."""

import json
import os
import pathlib
import resource
import signal
import subprocess
import sys
import textwrap
import time
import unittest

from events import EventTest
from program import PROGRAM, ROOT, objects, run

BOTS = ROOT / "configs" / "bots"
FIRST_OPEN = "def agent(obs, config): return obs.board.index(0)\n"


def engine(on_go):
    script = f"""while read -r word rest; do case $word in
        ugi) echo ugiok;; isready) echo readyok;; quit) exit;; go) {on_go};; esac; done"""
    return {"type": "ugi", "command": ["bash", "-c", script]}


def alive(pid):
    try:
        return pathlib.Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


class BotTest(EventTest):
    def kaggle(self, source, name="bot.py", **options):
        (self.home / name).write_text(textwrap.dedent(source), encoding="utf-8")
        return {"type": "kaggle", "file": name, "python": sys.executable, **options}

    def arguments(self, *bots, out="out", move_time="60s", **config):
        agents = [{"name": f"bot{n}", **bot} for n, bot in enumerate(bots)]
        agents.append({"name": "dice", "type": "random"})
        config = {"games": 2, "limits": {"move_time": move_time}, "agents": agents, **config}
        (self.home / "c.yaml").write_text(json.dumps(config))
        return ["tournament", self.home / "c.yaml", "--out", self.home / out]

    def play(self, *bots, out="out", flags=(), **config):
        done = run(*self.arguments(*bots, out=out, **config), *flags)
        self.assertEqual(done.returncode, 0, done.stderr)
        return self.games(out)

    def start(self, *bots, **config):
        words = [PROGRAM, *self.arguments(*bots, **config), "--concurrency", "1"]
        runner = subprocess.Popen(
            words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True
        )
        self.addCleanup(runner.wait)
        self.addCleanup(runner.kill)
        return runner

    def wait_until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.005)

    def assert_no_forfeit(self, games):
        self.assertTrue(games)
        self.assertEqual([game for game in games if game["reason"] not in ("line", "full")], [])


class Bots(BotTest):
    def test_the_examples_play_whole_games(self):
        lookahead = {"type": "kaggle", "file": str(BOTS / "lookahead.py")}
        self.assert_no_forfeit(
            self.play(lookahead, {"type": "ugi", "command": [f"{BOTS}/middle.sh"]})
        )

    def test_the_engine_in_c_beats_chance_on_any_board(self):
        flags = ["-std=c11", "-O1", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
        source = ROOT / "examples" / "c_engine" / "engine.c"
        subprocess.run(["cc", *flags, "-o", self.home / "engine", source], check=True)
        bot = {"type": "ugi", "command": ["./engine"]}
        for board, k, limit in (("7x6", 4, {"depth": 5}), ("10x5", 5, {"nodes": 3000})):
            games = self.play({**bot, **limit}, out=board, board=board, k=k, games=6)
            self.assertEqual({(g.get(g["result"]), g["reason"]) for g in games}, {("bot0", "line")})
        for key in ("move_time", "clock"):
            self.assert_no_forfeit(self.play(bot, out=key, limits={key: "20ms", "margin": "60s"}))

    def test_an_agent_plays_the_same_games_as_an_engine(self):
        rules = {"board": "11x5", "k": 5}
        inside = self.play({"type": "alphabeta", "depth": 3}, **rules)
        served = {"type": "ugi", "command": [PROGRAM, "engine", "alphabeta"], "depth": 3}
        served.update(notation="squares", options=["Notation=squares"])
        outside = self.play(served, out="served", **rules)
        self.assertEqual([game["moves"] for game in outside], [game["moves"] for game in inside])

    def test_a_kaggle_file_gets_what_kaggle_gives(self):
        (self.home / "weights.py").write_text("SIZE = 40")
        bot = """
            import copy, pickle, sys
            import weights
            from kaggle_environments import evaluate, make, utils
            assert __name__ != "__main__" and sys.stdin.read() == ""
            print("bestmove 99 \\N{BLACK CIRCLE}")
            steps = []
            class Column:
                def __init__(self, index): self.index = index
                def __index__(self): return self.index
            def agent(): raise AssertionError
            def whatever(obs, config):
                assert (config.columns, config["rows"], config.inarow) == (8, 5, 3)
                assert config.timeout == config.actTimeout == 60 and obs.remainingOverageTime == 0
                assert len(obs.board) == weights.SIZE and any(obs.board[-8:])
                assert obs.step == 40 - obs["board"].count(0) and obs.mark == obs.step % 2 + 1
                assert obs.board.count(1) == (obs.step + 1) // 2
                assert copy.deepcopy(obs).board == pickle.loads(pickle.dumps(obs)).board
                assert steps[-1] == obs.step - 2 if steps else obs.step < 4
                steps.append(obs.step)
                column, obs.board[:], config.rows = obs.board.index(0), [], 0
                return Column(column)
            """
        rules = {"board": "8x5", "k": 3, "openings": {"plies": 2}, "games": 6}
        self.assert_no_forfeit(self.play(self.kaggle(bot), flags=["--concurrency", 1], **rules))

    def test_an_engine_with_only_a_depth_cannot_hang_the_event(self):
        games = self.play({**engine(":"), "depth": 4}, limits={"load_time": "2s"})
        self.assertEqual([game["reason"] for game in games], ["time", "time"])

    def test_an_edited_bot_is_not_resumed_but_a_longer_load_time_is(self):
        bot = self.kaggle(FIRST_OPEN)
        self.play(bot)
        self.assertEqual(len(self.play({**bot, "limits": {"load_time": "60s"}}, games=4)), 4)
        done = run(*self.arguments(self.kaggle(FIRST_OPEN + "better = 1\n"), games=4))
        self.assertEqual(done.returncode, 2)
        self.assertIn("the file 'bot.py' of agent 'bot0' was edited", done.stderr)

    def test_replays_count_only_for_a_bot_that_says_it_is_random(self):
        def margin(out, **options):
            bots = [{"name": name, **self.kaggle(FIRST_OPEN, **options)} for name in "ab"]
            words = self.arguments(out=out, agents=bots, games=20, openings={"plies": 0})
            standing = objects(run(*words, "--json").stdout)[0]["standings"][0]
            return standing["elo_high"] - standing["elo_low"]

        self.assertLess(margin("random", random=True), margin("fixed"))

    def test_other_ways_to_name_the_agent(self):
        module = "kaggle_environments.envs.connectx.connectx"
        games = self.play(
            self.kaggle("agent = lambda obs: obs.board.index(0)", "random.py"),
            self.kaggle(FIRST_OPEN + "def helper(): pass", "early.py", entry="agent"),
            self.kaggle(f"from {module} import negamax_agent", "theirs.py"),
        )
        self.assert_no_forfeit(games)

    def test_a_kaggle_file_follows_the_seed_at_any_concurrency(self):
        bot = self.kaggle("from kaggle_environments.envs.connectx.connectx import random_agent")
        one, two = (
            [game["moves"] for game in self.play(bot, out=n, flags=["--concurrency", n], games=8)]
            for n in "12"
        )
        self.assertEqual(one, two)

    def test_a_bad_kaggle_file_loses_only_its_own_games(self):
        faults = [
            ("return None", "illegal", "None"),
            ("return '3'", "illegal", "str:"),
            ("return 3.0", "illegal", "float:3.0"),
            ("return -1", "illegal", "'-1'"),
            ("return 1 // 0", "crash", "ZeroDivisionError"),
            ("raise SystemExit", "crash", "SystemExit"),
        ]
        for n, (body, reason, detail) in enumerate(faults):
            games = self.play(self.kaggle(f"def agent(obs): {body}"), out=f"out{n}")
            self.assertEqual(len(games), 2)
            for game in games:
                self.assertEqual((game[game["result"]], game["reason"]), ("dice", reason))
                self.assertIn(detail, game["detail"])

    def test_a_file_that_cannot_load_stops_the_event(self):
        for source, options, cause in [
            ("def agent(:", {}, "SyntaxError"),
            ("import no_such_package", {}, "No module named 'no_such_package'"),
            ("x = 1", {}, "defines no function"),
            (FIRST_OPEN, {"entry": "act"}, "no function 'act', only: agent"),
            (FIRST_OPEN, {"python": "./lost"}, "cannot run './lost'"),
        ]:
            done = run(*self.arguments(self.kaggle(source, **options)))
            self.assertEqual(done.returncode, 2)
            self.assertIn("bot0", done.stderr)
            self.assertIn(cause, done.stderr)
            self.assertFalse((self.home / "out" / "games.jsonl").exists())

    def test_a_traceback_is_in_the_log_that_the_summary_names(self):
        bot = self.kaggle('def agent(obs):\n    print("noise\\n" * 100_000)\n    obs.turn')
        done = run(*self.arguments(bot))
        (log,) = (self.home / "out" / "logs").iterdir()
        self.assertIn(log.name, done.stdout + done.stderr)
        self.assertRegex(log.read_text(), r'bot.py", line 3, in agent\n +obs.turn')
        self.assertLess(log.stat().st_size, 32_000)

    def test_a_forfeit_has_the_end_of_that_games_output(self):
        bot = """
            def agent(obs):
                print("\\N{BLACK CIRCLE}" * 5000, "\\x1b[2J", obs.mark)
                raise ValueError("lost")
            """
        for mark, game in enumerate(self.play(self.kaggle(bot)), 1):
            self.assertRegex(game["output"], r'(?s)bot.py", line 4.*ValueError: lost\n$')
            self.assertIn(f"\\x1b[2J {mark}\n", game["output"])
            self.assertLessEqual(len(game["output"].encode()), 2000)

    def test_what_bots_print_is_kept_for_each_game_of_each_shard(self):
        bot = self.kaggle(
            """
            print("hello")
            def agent(obs):
                print("discs:", 42 - obs.board.count(0), end="")
                return obs.board.index(0)
            """
        )
        for shard in "12":
            self.play(bot, out=shard, games=2, flags=["--shard", f"{shard}/2"])
            self.play(bot, out=shard, games=4, flags=["--shard", f"{shard}/2"])
        self.call("report", "1", "2", "--out", "all")
        self.assertEqual(len(self.games("all")), 4)
        for game in self.games("all"):
            plies = range(4 + (game["second"] == "bot0"), len(game["moves"]), 2)
            steps = "".join(f"-- move {ply + 1} --\ndiscs: {ply}\n" for ply in plies)
            text = self.text("all", f"output/game-{game['id']}.log")
            self.assertEqual(text.partition(" ==\n")[2], "-- loading --\nhello\n" + steps)
        self.play(self.kaggle(FIRST_OPEN), {"type": "ugi", "command": [f"{BOTS}/middle.sh"]})
        self.assertFalse((self.home / "out" / "output").exists())

    def test_two_hundred_bots_fit_in_the_usual_limit_of_open_files(self):
        bots = [{"type": "ugi", "command": [f"{BOTS}/middle.sh"]}] * 200
        done = run(
            *self.arguments(*bots, format="swiss", rounds=1),
            *("--concurrency", 100),
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (1024, 1024)),
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(len(self.games("out")), 200)
        self.assert_no_forfeit(self.games("out"))

    def test_no_process_outlives_the_runner(self):
        pids = self.home / "pids"
        bot = engine(
            "trap '' INT TERM HUP; setsid sleep 60 & echo $PPID $$ $! >new; mv new pids; wait"
        )
        for number in (signal.SIGKILL, signal.SIGINT):
            runner = self.start(bot)
            self.wait_until(pids.exists)
            family = pids.read_text().split()
            self.assertTrue(all(map(alive, family)))
            os.killpg(runner.pid, number)
            self.wait_until(lambda: not any(map(alive, family)))
            self.assertEqual(runner.wait(10), 130 if number == signal.SIGINT else -number)
            self.assertEqual(self.games("out"), [])
            pids.unlink()

    def test_a_suspended_runner_costs_a_bot_nothing(self):
        # Its answer is behind more output than a pipe holds, so it needs the runner to go on.
        bot = """
            import os, pathlib, time
            def agent(obs):
                if not os.path.exists("asked"):
                    pathlib.Path("asked").touch()
                    while not os.path.exists("suspended"): time.sleep(0.001)
                    print("x" * 200_000)
                return obs.board.index(0)
            """
        runner = self.start(self.kaggle(bot), move_time="1s")
        self.wait_until((self.home / "asked").exists)
        runner.send_signal(signal.SIGSTOP)
        (self.home / "suspended").touch()
        time.sleep(1.5)
        runner.send_signal(signal.SIGCONT)
        self.assertEqual(runner.wait(60), 0)
        self.assert_no_forfeit(self.games("out"))


if __name__ == "__main__":
    unittest.main()
