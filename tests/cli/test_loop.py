"""The loop of a bot's author or a teacher: matches, ladders, edited bots and a class's folder."""

import json
import os
import shutil
import unittest

from events import EventTest
from program import PROGRAM, ROOT, objects

BOT = """
def agent(obs, config):
    return next(c for c in {order} if not obs.board[c])
"""
LEFT = BOT.format(order="range(7)")
MIDDLE = BOT.format(order="(3, 2, 4, 1, 5, 0, 6)")
IMPORTING = "import policy\n" + BOT.format(order="policy.ORDER")
LAZY = BOT.format(order="map(int, open('data/order').read().strip())")


class LoopTest(EventTest):
    def put(self, path, text):
        (self.home / path).parent.mkdir(parents=True, exist_ok=True)
        (self.home / path).write_text(text)

    def play(self, *agents, status=0, out="out", arguments=(), **keys):
        self.put("c.yaml", json.dumps({"games": 4, "agents": agents, **keys}))
        return self.call("tournament", "c.yaml", "--out", out, *arguments, status=status)

    def summary(self, *agents, **keys):
        return json.loads(self.play(*agents, arguments=["--json"], **keys).stdout)

    def games_by_name(self, summary):
        return {
            row["name"]: row["wins"] + row["draws"] + row["losses"] for row in summary["standings"]
        }


class Match(LoopTest):
    def verdict(self, *arguments):
        return " ".join(self.call("match", *arguments).stdout.split("\n\n")[-1].split())

    def test_a_clear_lead_is_told_with_its_size(self):
        self.assertRegex(
            self.verdict("random", "alphabeta:depth=2"),
            r"depth=2 is stronger than random, by (about|at least) \d+ Elo.*over 99% sure",
        )

    def test_an_unclear_lead_says_what_to_run_and_the_games_are_kept(self):
        agents = ("alphabeta:depth=2", "alphabeta:depth=3")
        self.assertRegex(self.verdict(*agents, "--games", 2), r"not yet sure.*--games \d+")
        folder = "results/alphabeta-depth-2-vs-alphabeta-depth-3"
        earlier = self.text(folder)
        self.call("match", *agents, "--games", 10)
        self.assertTrue(self.text(folder).startswith(earlier))
        self.assertEqual(len(self.games(folder)), 10)

    def test_bots_are_named_after_their_files_and_several_play_a_round_robin(self):
        self.put("new.py", MIDDLE)
        self.put("a/bot/main.py", LEFT)
        self.put("b/bot.py", LEFT)
        done = self.call(
            "match", "new.py", "a/bot/", "b/bot.py", "level:learner", "--games=2", "--json"
        )
        self.assertEqual(
            self.games_by_name(json.loads(done.stdout)),
            {"new": 6, "a/bot": 6, "bot.py": 6, "level:learner": 6},
        )

    def test_an_edited_bot_gets_a_new_folder(self):
        self.put("new.py", MIDDLE)
        self.call("match", "new.py", "greedy", "--games=2")
        earlier = self.text("results/new-vs-greedy")
        self.put("new.py", LEFT)
        self.call("match", "new.py", "greedy", "--games=2")
        self.assertEqual(self.text("results/new-vs-greedy"), earlier)
        self.assertEqual(len(self.games("results/new-vs-greedy-2")), 2)
        self.put("new.py", MIDDLE)
        self.assertIn(
            "already finished", self.call("match", "new.py", "greedy", "--games=2").stderr
        )

    def test_a_bot_that_always_fails_is_not_called_weak(self):
        self.put("bad.PY", "def agent(obs, config): return 1 / 0")
        self.assertRegex(self.verdict("bad.PY", "greedy", "--games=2"), "bad forfeited 2.*its log")

    def test_a_gap_that_rests_on_a_few_points_is_noted(self):
        done = self.call("tournament", ROOT / "configs" / "demo.yaml", "--json")
        self.assertRegex(done.stdout, "The prior sets much of the gap between shallow and greedy;")

    def test_a_test_stops_when_it_can_tell(self):
        done = self.call("match", "alphabeta:depth=4", "greedy", "--sprt", "--json")
        self.assertEqual(json.loads(done.stdout)["sprt"]["accepted"], "H1")
        self.assertNotIn("warning", done.stderr)

    def test_a_slip_is_refused_before_anything_is_written(self):
        for arguments, cause in (
            (["greedy", "gredy"], "did you mean 'greedy'"),
            (["greedy", "absent.py"], "absent.py"),
            (["greedy", "random", "--games=3"], "write 4"),
            (["greedy", "random", "--rules=chess"], "kaggle"),
            (["greedy", "random", "--anchor=nobody"], "nobody"),
            (["greedy", "random", "mcts", "--sprt"], "exactly two"),
        ):
            with self.subTest(arguments):
                self.assertIn(cause, self.call("match", *arguments, status=2).stderr)
                self.assertEqual(self.files(), {})


class Identity(LoopTest):
    def assert_edit_is_seen(self, agent, path, text, cause=None):
        shutil.rmtree(self.home / "out", ignore_errors=True)
        self.play(agent, "greedy")
        self.assertIn("already finished", self.play(agent, "greedy").stderr)
        games = self.text("out")
        self.put(path, text)
        refusal = self.play(agent, "greedy", status=2).stderr
        self.assertRegex(refusal, cause or path.split("/")[-1] + ".* was edited")
        self.assertEqual(self.text("out"), games)

    def test_an_imported_module(self):
        self.put("bot/main.py", IMPORTING)
        self.put("bot/policy.py", "ORDER = range(7)")
        self.assert_edit_is_seen("bot", "bot/policy.py", "ORDER = range(6, -1, -1)")

    def test_a_file_that_is_first_read_in_a_game(self):
        self.put("bot/main.py", LAZY)
        self.put("bot/data/order", "0123456")
        self.assert_edit_is_seen("bot", "bot/data/order", "6543210")

    def test_a_new_file_that_the_bot_would_load(self):
        self.put("bot/models/1.txt", "")
        self.put(
            "bot/main.py", "import os\n" + BOT.format(order="os.listdir('models') and range(7)")
        )
        self.assert_edit_is_seen("bot", "bot/models/2.txt", "", "'models'.* was edited")
        self.put("bot/main.py", "try: open('best.txt')\nexcept OSError: pass\n" + LEFT)
        self.assert_edit_is_seen("bot", "bot/best.txt", "", "'best.txt'.* was added")

    def test_a_module_outside_the_folders_of_the_bot_and_the_config(self):
        self.put("common/policy.py", "ORDER = range(7)")
        self.put("work/bot.py", "import sys; sys.path.append('../common')\n" + IMPORTING)
        self.put("work/c.yaml", "{games: 2, agents: [bot.py, greedy]}")
        self.call("tournament", "work/c.yaml")
        self.put("common/policy.py", "ORDER = range(6, -1, -1)")
        self.assertIn(
            "../common/policy.py", self.call("tournament", "work/c.yaml", status=2).stderr
        )

    def test_only_a_line_end_may_differ(self):
        self.put("bot/main.py", "open('weights', 'rb').read()\n" + LEFT)
        self.put("bot/weights", "\r12\n")
        self.assert_edit_is_seen("bot", "bot/weights", "1\r2\n")
        self.put("bot/weights", "\r12\r\n")
        self.play("bot", "greedy")

    def test_an_edit_during_the_game_that_first_reads_the_file(self):
        self.put("bot/weights", "old")
        # Moving a file into place by a link is nothing that the bot is seen to write.
        edit = "os.link('new', 'weights') if os.unlink('weights') is None else 0"
        self.put("bot/new", "new")
        os.utime(self.home / "bot/weights", (0, 0))
        order = f"(obs.step < 6 and (open('weights'), {edit}), range(7))[1]"
        self.put("bot/main.py", "import os\n" + BOT.format(order=order))
        done = self.play("bot", "greedy", status=1, arguments=["--concurrency=1"])
        self.assertRegex(done.stderr, "'weights'.* was edited while it played")
        self.assertEqual(self.games("out"), [])

    def test_a_bot_with_an_absolute_path(self):
        self.put("bot.py", LEFT)
        self.assert_edit_is_seen(str(self.home / "bot.py"), "bot.py", MIDDLE)

    def test_a_script_after_the_flags_of_its_interpreter_and_what_it_sources(self):
        self.put("bot.sh", ". ./engine.sh")
        self.put("engine.sh", f"exec {PROGRAM} engine greedy")
        agent = {"type": "ugi", "command": ["sh", "-e", "bot.sh"]}
        self.assert_edit_is_seen(agent, "engine.sh", f"exec {PROGRAM} engine random")
        self.assert_edit_is_seen(agent, "bot.sh", ". ./engine.sh # edited")

    def test_a_book(self):
        self.call("book", "build", "--board=4x4", "--plies=1", "my.book")
        agents = ({"type": "perfect", "book": "my.book"}, "greedy")
        self.play(*agents, board="4x4")
        self.call("book", "build", "--board=4x4", "--plies=2", "other.book")
        (self.home / "other.book").replace(self.home / "my.book")
        self.assertIn("my.book", self.play(*agents, board="4x4", status=2).stderr)

    def test_what_a_bot_writes_or_never_loads_is_no_part_of_it(self):
        self.put("bot/main.py", "open('bot.log', 'a+').write('hello')\n" + LEFT)
        self.put("bot/notes.txt", "unread")
        self.play("bot", "greedy")
        self.put("bot/notes.txt", "still unread")
        self.play("bot", "greedy", games=8)
        self.assertEqual(len(self.games("out")), 8)

    def test_shards_agree_by_content_and_not_by_path(self):
        for number in (1, 2):
            self.put(f"host{number}/bot/main.py", IMPORTING)
            self.put(f"host{number}/bot/policy.py", "ORDER = range(7)")

        def play_shard(number, out):
            bot = str(self.home / f"host{number}/bot")
            self.play(bot, "greedy", out=out, arguments=[f"--shard={number}/2"])

        play_shard(1, "one")
        play_shard(2, "two")
        self.call("report", "one", "two", "--out=whole")
        self.assertEqual(len(self.games("whole")), 4)
        self.put("host2/bot/policy.py", "ORDER = range(6, -1, -1)")
        play_shard(2, "edited")
        refusal = self.call("report", "one", "edited", "--out=mixed", status=2).stderr
        self.assertIn("policy.py", refusal)


class Ladder(LoopTest):
    def climb(self, *agents, **keys):
        earlier = self.text("out") if (self.home / "out").exists() else ""
        summary = self.summary(*agents, format="ladder", **keys)
        self.assertTrue(self.text("out").startswith(earlier))
        self.assertEqual(
            json.loads(self.call("report", "out", "--json").stdout)["standings"],
            summary["standings"],
        )
        return self.games_by_name(summary)

    def test_only_the_new_games_are_played(self):
        self.put("bot.py", LEFT)
        self.assertEqual(self.climb("bot.py", "greedy"), {"bot": 4, "greedy": 4})
        self.assertEqual(
            self.climb("random", "bot.py", "greedy"), {"bot": 8, "greedy": 8, "random": 8}
        )
        self.put("bot.py", MIDDLE)
        games = {"bot@1": 8, "bot": 8, "greedy": 12, "random": 12}
        self.assertEqual(self.climb("random", "bot.py", "greedy"), games)
        self.assertEqual(self.climb("bot.py", "greedy"), games)
        games.update(bot=10, greedy=14)
        self.assertEqual(self.climb("bot.py", "greedy", games=6), games)
        games.update(bot=12, greedy=16, random=16)
        self.assertEqual(self.climb("bot.py", "greedy", "random", games=6), games)

    def test_changed_options_make_a_version_and_the_anchor_stays_at_zero(self):
        for depth in (1, 2, 3):
            agents = ({"name": "mine", "type": "alphabeta", "depth": depth}, "greedy")
            games = self.climb(*agents, anchor="greedy")
        self.assertEqual(games, {"mine@1": 4, "mine@2": 4, "mine": 4, "greedy": 12})
        rows = self.summary(*agents, format="ladder", anchor="mine@1")["standings"]
        self.assertEqual([row["elo"] for row in rows if row["name"] == "mine@1"], [0])

    def test_games_that_a_superseded_version_had_left_are_not_played(self):
        self.put("bot.py", LEFT)
        self.climb("bot.py", "greedy")
        self.put("out/games.jsonl", "".join(self.text("out").splitlines(keepends=True)[:-1]))
        self.put("bot.py", MIDDLE)
        self.assertEqual(self.climb("bot.py", "greedy"), {"bot@1": 3, "bot": 4, "greedy": 7})

    def test_another_board_is_another_event(self):
        self.climb("random", "greedy")
        self.play("random", "greedy", format="ladder", board="8x7", status=2)


class Class(LoopTest):
    BROKEN = {
        "syntax": "SyntaxError",
        "imports": "no_such_module",
        "empty": "main.py",
        "lee.zip": ".tar.gz",
    }

    def setUp(self):
        super().setUp()
        self.put("class/left.py", LEFT)
        self.put("class/middle/main.py", MIDDLE)
        self.put("class/syntax.py", "def agent(:")
        self.put("class/imports.py", "import no_such_module")
        self.put("class/lee.zip", "PK")
        self.put("class/empty/notes.txt", "")
        self.put("class/__pycache__/left.pyc", "")

    def test_one_dry_run_lists_every_failure(self):
        self.put("class/crashes.py", "def agent(obs, config): return 1 / 0")
        text = self.play({"each": "class/*"}, arguments=["--dry-run"], status=2).stderr
        for name, cause in {**self.BROKEN, "crashes": "ZeroDivisionError"}.items():
            self.assertRegex(text, f"(?s)agent '{name}'((?!\nagent ').)*{cause}")
        self.assertIn("--keep-going", text)
        done = self.play({"each": "class/*"}, arguments=["--dry-run", "--keep-going"])
        self.assertRegex(done.stderr, "'crashes'.* may forfeit")
        self.assertIn("12 games", done.stdout)
        self.assertFalse((self.home / "out").exists())

    def test_the_rest_play_and_the_results_say_who_did_not(self):
        bots = sorted(str(path) for path in (self.home / "class").iterdir())
        done = self.call("match", *bots, "--keep-going", "--games=2", "--out=matched", "--json")
        for summary in (
            objects(done.stdout)[0],
            self.summary({"each": "class/*"}, keep_going=True),
        ):
            self.assertEqual(self.games_by_name(summary).keys(), {"left", "middle"})
            errors = {agent["name"]: agent["error"] for agent in summary["left_out"]}
            self.assertEqual(errors.keys(), self.BROKEN.keys())
            for name, cause in self.BROKEN.items():
                self.assertIn(cause, errors[name])
        self.assertIn("no_such_module", self.text("out", "report.html"))
        self.assertIn("syntax was left out", self.call("report", "out").stdout)

    def test_a_mended_bot_joins_a_ladder(self):
        self.play({"each": "class/*"}, format="ladder", keep_going=True)
        self.put("class/syntax.py", LEFT)
        summary = self.summary({"each": "class/*"}, format="ladder", keep_going=True)
        self.assertEqual(self.games_by_name(summary), {"left": 8, "middle": 8, "syntax": 8})
        self.assertEqual(
            [agent["name"] for agent in summary["left_out"]], ["empty", "imports", "lee.zip"]
        )

    def test_a_pattern_that_matches_nothing_is_refused(self):
        self.assertIn("nothing matches", self.play({"each": "klass/*"}, "greedy", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
