"""Kaggle bots as they are submitted: files, folders and archives, from any opening."""

import gzip
import os
import signal
import tarfile
import unittest
import unittest.mock

from test_bots import FIRST_OPEN, BotTest

WITH_WEIGHTS = """
import os, policy
def agent(obs, config):
    assert range(config.timeout) and vars(config)["columns"] == 7
    assert open("data/order").read() == "3425160" and os.access("tool", os.X_OK)
    with open(os.path.join(os.path.dirname(config["__raw_path__"]), "link")) as file:
        return policy.first_open(obs.board, map(int, file.read()))
"""


def member(name, data=b"", **fields):
    info = tarfile.TarInfo(name)
    info.size = len(data)
    for key, value in fields.items():
        setattr(info, key, value)
    return info.tobuf() + data + bytes(-len(data) % 512)


class Submissions(BotTest):
    def setUp(self):
        super().setUp()
        self.temporary = self.home / "tmp"
        self.temporary.mkdir()
        patch = unittest.mock.patch.dict(os.environ, TMPDIR=str(self.temporary))
        patch.start()
        self.addCleanup(patch.stop)

    def archive(self, *members, source=FIRST_OPEN):
        main = member("main.py", source.encode()) if source else b""
        (self.home / "bot.tar.gz").write_bytes(gzip.compress(b"".join([main, *members])))
        return {"type": "kaggle", "file": "bot.tar.gz"}

    def refusal(self, agent):
        return self.call("engine", agent, status=2).stderr

    def test_a_folder_and_its_archive_play_the_same_games(self):
        folder = self.home / "my bot"
        (folder / "data").mkdir(parents=True)
        (folder / "main.py").write_text(WITH_WEIGHTS)
        (folder / "policy.py").write_text(
            "def first_open(board, order): return next(c for c in order if not board[c])"
        )
        (folder / "data" / "order").write_text("3425160")
        (folder / "link").symlink_to("data/order")
        (folder / "tool").touch(0o755)
        with tarfile.open(self.home / "Bot.TGZ", "w:gz") as archive:
            archive.add(folder, ".")
        games = self.play({"type": "kaggle", "file": "my bot"})
        self.assert_no_forfeit(games)
        self.assertEqual(self.play({"type": "kaggle", "file": "Bot.TGZ"}, out="packed"), games)
        for agent in ("my bot", "./my bot/", "Bot.TGZ"):
            answer = self.call("engine", agent, stdin="go\n").stdout
            self.assertEqual(answer, "bestmove d\n")
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_the_globals_of_a_bots_modules_last_for_one_game(self):
        (self.home / "bot" / "parts").mkdir(parents=True)
        (self.home / "bot" / "main.py").write_text("from parts.policy import agent")
        policy = """
            last = -1
            def agent(obs):
                global last
                assert obs.step > last
                last = obs.step
                return obs.board.index(0)
            """
        self.kaggle(policy, "bot/parts/policy.py")
        for rules in ({}, {"rules": "kaggle", "out": "kaggle"}):
            bot = {"type": "kaggle", "file": "bot"}
            self.assert_no_forfeit(self.play(bot, games=4, flags=["--concurrency", "1"], **rules))

    def test_kaggles_rules_give_the_empty_board_the_bank_and_strict_answers(self):
        self.archive(
            source="def agent(obs, config):\n"
            "    print(obs.step, config.actTimeout, round(obs.remainingOverageTime / 60))"
        )
        self.call("match", "bot.tar.gz", "greedy", "--rules", "kaggle", "--games", 2, "--out", "o")
        game = self.games("o")[0]
        self.assertEqual((game["opening"], game["moves"][0]), ("start", "1"))
        self.assertIn("-- move 1 --\n0 2 1\n", self.text("o", "output/game-1.log"))

    def test_grade_and_engine_pass_on_warnings(self):
        self.kaggle(
            """
            class int64:
                __index__ = lambda self: 3
            def agent():
                print("bestmove a")
                return int64()
            """
        )
        graded = self.call("grade", "bot.py", "--positions", 2).stderr
        self.assertEqual(graded.count("warning: agent 'bot.py': it returned a "), 1)
        lines = self.call("engine", "bot.py", stdin="go\n").stdout.splitlines()
        self.assertEqual(lines[:2], ["info string -- move 1 --", "info string bestmove a"])
        self.assertRegex(lines[2], r"^info string warning: .*return int\(column\)$")
        self.assertEqual(lines[3:], ["bestmove d"])

    def test_a_failure_shows_what_the_bot_printed_and_no_protocol(self):
        self.kaggle("print('no weights')\nraise SystemExit(1)")
        shown = self.refusal("bot.py").splitlines()[1:]
        self.assertEqual(shown, ["  no weights", "  SystemExit(1)"])

    def test_a_path_that_is_no_submission_says_why(self):
        (self.home / "notes").touch()
        self.assertIn("the folder 'tmp/' has no main.py", self.refusal("tmp/"))
        self.assertIn("write ugi:command=./notes", self.refusal("./notes"))
        self.assertIn("there is no file 'lost.tar.gz'", self.refusal("lost.tar.gz"))

    def test_a_type_is_not_taken_for_a_folder(self):
        (self.home / "greedy").mkdir()
        (self.home / "greedy" / "main.py").write_text("raise ValueError('the folder')")
        self.call("engine", "greedy")
        self.assertIn("the folder", self.refusal("./greedy"))

    def test_a_hostile_archive_is_refused_and_leaves_nothing(self):
        outside = str(self.home / "outside")
        link = {"type": tarfile.SYMTYPE}
        for cause, *members in [
            ("leads out", member("../../outside", b"x")),
            ("leads out", member("a/../../../outside", b"x")),
            ("leads out", member(outside, b"x")),
            ("leads out", member("a", linkname=str(self.home), **link), member("a/outside")),
            ("leads out", member("a", linkname="../..", **link), member("a/outside")),
            ("leads out", member("a", linkname=outside, type=tarfile.LNKTYPE), member("a")),
            ("leads to no file", member("a", linkname=".", **link)),
            (
                "leads to no file",
                member("a", linkname="b", **link),
                member("b", linkname="a", **link),
            ),
            ("a device or a pipe", member("a", type=tarfile.CHRTYPE)),
            ("a device or a pipe", member("a", type=tarfile.FIFOTYPE)),
            ("more than 512 MiB", member("a", size=1 << 40)),
            ("headers are too long", member("a", size=1 << 30, type=tarfile.XHDTYPE)),
            ("more than 10,000 entries", member(".", type=tarfile.DIRTYPE) * 10_001),
            ("folders deep", member("a/" * 40 + "b")),
            ("damaged", member("a", size=5000)),
        ]:
            with self.subTest(cause):
                self.archive(*members)
                self.assertIn(cause, self.refusal("bot.tar.gz"))
                self.assertEqual({p.name for p in self.home.rglob("*")}, {"tmp", "bot.tar.gz"})

    def test_an_archive_that_was_packed_wrongly_says_how_to_pack_it(self):
        self.archive(member("bot/main.py", FIRST_OPEN.encode()), source="")
        self.assertRegex(self.refusal("bot.tar.gz"), "no main.py at its top, only in 'bot'.*-czf")
        (self.home / "bot.tar.gz").write_bytes(b"PK\3\4" + bytes(1000))
        self.assertRegex(self.refusal("bot.tar.gz"), r"no \.tar\.gz.*-czf")

    def test_an_archives_folder_goes_when_the_bot_or_the_runner_is_killed(self):
        games = self.play(self.archive(source="import os\ndef agent(): os.kill(os.getpid(), 9)"))
        self.assertEqual([game["reason"] for game in games], ["crash"] * 2)
        self.assertEqual(list(self.temporary.iterdir()), [])

        asleep = "import time\ndef agent():\n    open('asked', 'w')\n    time.sleep(600)"
        runner = self.start(self.archive(source=asleep), out="killed")
        self.wait_until(lambda: list(self.temporary.glob("*/asked")))
        self.call("engine", "bot.tar.gz")
        self.assertEqual(len(list(self.temporary.glob("*/asked"))), 1)
        runner.send_signal(signal.SIGKILL)
        runner.wait()
        self.call("engine", "bot.tar.gz")
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_a_bot_that_needs_kaggles_folder_is_told_what_to_change(self):
        for use in ("open('/kaggle_simulations/agent/w')", "import sys, w  # /kaggle_simulations"):
            self.kaggle(f"{use}\n{FIRST_OPEN}")
            self.assertIn("configuration['__raw_path__']", self.refusal("bot.py"))

    def test_a_bot_finds_its_folder_last_on_the_path_in_every_game(self):
        source = "import sys\nsys.path.append(sys.path[-1] + '/lib')\nopen(sys.path[-1] + '/w')\n"
        bot = self.archive(member("lib/w"), source=source + FIRST_OPEN)
        for rules in ({}, {"rules": "kaggle", "out": "kaggle"}):
            self.assert_no_forfeit(self.play(bot, flags=["--concurrency", "1"], **rules))

    def test_a_bot_that_sets_itself_up_plays_from_an_opening(self):
        bot = """
            mark = None
            def agent(obs):
                global mark, turns
                if FIRST: mark, turns = obs.mark, 0
                return obs.board.index(0) if CHECK else -1
            """
        for n, (first, check) in enumerate(
            [("obs.step < 2", "mark == obs.mark"), ("sum(obs.board) < 2", "turns == 0")]
        ):
            source = bot.replace("FIRST", first).replace("CHECK", check)
            for plies in (3, 4, 11):
                rules = {"out": f"out{n}-{plies}", "openings": {"plies": plies}}
                self.assert_no_forfeit(self.play(self.kaggle(source), **rules))

    def test_the_opening_is_not_shown_to_a_bot_that_follows_its_own_answers(self):
        bot = """
            last = None
            def agent(obs):
                global last
                assert last is None or obs.board[last]
                last = max(cell for cell in range(42) if not obs.board[cell])
                return last % 7
            """
        self.assert_no_forfeit(self.play(self.kaggle(bot), games=8))

    def test_showing_the_opening_uses_up_no_chance(self):
        bot = "from kaggle_environments.envs.connectx.connectx import random_agent"
        plain = self.play(self.kaggle(bot))
        self.assertEqual(self.play(self.kaggle(bot + "  # obs.step"), out="shown"), plain)

    def test_strict_answers_are_kaggles(self):
        numpy = "class int64:\n    __index__ = lambda self: 3\ndef agent(): return int64()"
        for game in self.play(self.kaggle(numpy, strict=True)):
            self.assertEqual(game["reason"], "illegal")
            self.assertIn("return int(column)", game["detail"])
        games = self.play(self.kaggle("def agent(): pass", strict=True), out="none", openings=0)
        self.assertEqual(games[0]["moves"][0:3:2], "11")

    def test_a_helper_at_the_end_is_named(self):
        for n, helper in enumerate(
            ["def drop(board, column, mark): pass", "def legal(obs): return []", "class Node: pass"]
        ):
            for game in self.play(self.kaggle(FIRST_OPEN + helper), out=f"out{n}"):
                self.assertRegex(game["detail"], "looks like a helper; move 'agent' to the end")
        wrapper = FIRST_OPEN + "def mine(o, c): return agent(o, c) // 0"
        self.assertNotIn("helper", self.play(self.kaggle(wrapper))[0]["detail"])

    def test_a_last_function_that_another_uses_is_named_even_if_it_moves(self):
        for agent, helper in [
            ("agent(obs, config)", "def score(obs, config): return 0"),
            ("agent(obs, config)", "@functools.lru_cache(None)\ndef score(a, b, c): return 0"),
            ("play(state, rules)", "def score(board, rules): return board[0]"),
        ]:
            with self.subTest(helper):
                search = "class Search:\n    def best(self): return [score() for _ in 'ab']"
                self.kaggle(f"import functools\ndef {agent}: Search()\n{search}\n{helper}")
                said = self.call("engine", "bot.py", stdin="go\n").stdout
                name = agent.partition("(")[0]
                self.assertIn("warning: as on Kaggle, the file's last function", said)
                self.assertIn(f"'score' looks like a helper; move '{name}'", said)

    def test_an_agent_that_fails_is_not_taken_for_a_helper(self):
        for last in [
            "def mine(obs, config): return 1 // 0",
            "def ask(*given): return agent(*given)\ndef mine(o, c): return ask(o, c) // 0",
        ]:
            self.kaggle(FIRST_OPEN + last)
            said = self.call("engine", "bot.py", stdin="go\n").stdout
            self.assertIn("ZeroDivisionError", said)
            self.assertNotIn("helper", said)


if __name__ == "__main__":
    unittest.main()
