"""Each format, the sources of openings, and shards, through the tournament command."""

import signal
import subprocess
import time
import unittest

from events import EventTest, limit_file_size
from program import PROGRAM, objects, run

FIELD = """\
agents:
  - {name: a, type: alphabeta, depth: 2}
  - {name: b, type: mcts, playouts: 20}
  - {name: c, type: greedy}
  - {name: d, type: greedy}
  - {name: e, type: random}
"""
TWO = "agents: [{type: greedy}, {type: random}]\n"
CONFIGS = {
    "round-robin": "games: 6\n" + FIELD,
    "gauntlet": "format: gauntlet\ngames: 6\n" + FIELD,
    "swiss": "format: swiss\nrounds: 3\ngames: 6\n" + FIELD,
    "knockout": "format: knockout\ngames: 6\n" + FIELD,
    "sprt": "sprt: {elo0: 0, elo1: 10}\ngames: 1000\n" + TWO,
}


class FormatsTest(EventTest):
    def play(self, config, out, *arguments, **options):
        (self.home / "c.yaml").write_text(config)
        return self.call("tournament", "c.yaml", "--out", out, *arguments, **options)

    def test_every_format_resumes_to_an_unbroken_run_at_any_concurrency(self):
        for name, config in CONFIGS.items():
            with self.subTest(name):
                unbroken = self.play(config, name, "--concurrency", 5, "--json").stdout
                games = self.games(name)
                self.assertEqual([x["id"] for x in games], list(range(1, len(games) + 1)))
                log = self.home / name / "games.jsonl"
                for share, concurrency in ((0.3, 1), (0.8, 3), (0.99, 2)):
                    whole = log.read_bytes()
                    log.write_bytes(whole[: int(share * len(whole))])
                    done = self.play(config, name, "--concurrency", concurrency, "--json")
                    self.assertEqual(done.stdout, unbroken)
                    self.assertEqual(self.games(name), games)

    def test_every_format_survives_a_full_disk(self):
        for name, config in CONFIGS.items():
            with self.subTest(name):
                self.play(config, name, "--concurrency", 4, status=1, preexec_fn=limit_file_size)
                self.play(config, name)
                self.play(config, name + "-unbroken")
                self.assertEqual(self.games(name), self.games(name + "-unbroken"))

    def test_a_swiss_event_survives_ctrl_c_and_a_kill(self):
        config = CONFIGS["swiss"].replace("games: 6", "games: 400")
        config += "openings: {plies: 6}\n"
        self.play(config, "unbroken")
        log = self.home / "out" / "games.jsonl"
        for sign, size in ((signal.SIGINT, 10_000), (signal.SIGKILL, 150_000)):
            command = [PROGRAM, "tournament", "c.yaml", "--out", "out"]
            with subprocess.Popen(
                command, cwd=self.home, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            ) as runner:
                while runner.poll() is None and not (log.exists() and log.stat().st_size > size):
                    time.sleep(0.001)
                runner.send_signal(sign)
        self.play(config, "out")
        self.assertEqual(self.games("out"), self.games("unbroken"))

    def test_events_grow_where_earlier_games_stay_the_same(self):
        for name, less, more in (
            ("gauntlet", "games: 2", "games: 6"),
            ("swiss", "rounds: 2", "rounds: 3"),
            ("sprt", "games: 10", "games: 1000"),
        ):
            config = CONFIGS[name]
            self.play(config.replace(more, less), name)
            grown = self.play(config, name)
            self.assertEqual(grown.stdout, self.play(config, name + "-unbroken").stdout)
            self.assertEqual(self.games(name), self.games(name + "-unbroken"))
        longer = CONFIGS["swiss"].replace("games: 6", "games: 8")
        self.assertIn("could change who meets whom", self.play(longer, "swiss", status=2).stderr)

    def test_changed_rules_are_refused(self):
        self.play(CONFIGS["sprt"], "out")
        for old, new, message in (
            ("elo1: 10", "elo1: 5", "'elo1' was 10 and is now 5"),
            ("greedy}", "greedy, limits: {clock: 1s}}", "'greedy: clock' was not set"),
            ("games", "format: gauntlet\ngames", "'format' was round-robin"),
        ):
            done = self.play(CONFIGS["sprt"].replace(old, new), "out", status=2)
            self.assertIn(message, done.stderr)

    def test_an_sprt_stops_early_and_names_its_model(self):
        (summary,) = objects(self.play(CONFIGS["sprt"], "out", "--json").stdout)
        self.assertLess(summary["games"], 1000)
        self.assertEqual(2 * sum(summary["sprt"]["pairs"]), summary["games"])
        self.assertEqual(summary["sprt"]["accepted"], "H1")
        self.assertIn("10 rather than 0 normalized Elo", summary["verdict"])

    def test_an_sprt_ends_when_it_only_replays(self):
        config = (
            "board: 4x4\nk: 3\nsprt: {elo0: 0, elo1: 1}\nopenings: {plies: 1}\nagents:\n"
            "  - {name: a, type: alphabeta, depth: 1}\n  - {name: b, type: alphabeta, depth: 2}\n"
        )
        (summary,) = objects(self.play(config, "out", "--json").stdout)
        self.assertEqual(summary["games"], 64)
        self.assertIn("the openings ran out", summary["verdict"])

    def test_each_pair_has_a_likelihood_of_superiority(self):
        (summary,) = objects(self.play(CONFIGS["gauntlet"], "out", "--json").stdout)
        above = [agent["above"] for agent in summary["standings"]]
        for one in range(5):
            self.assertIsNone(above[one][one])
            for other in range(one):
                self.assertAlmostEqual(above[one][other] + above[other][one], 1)

    def test_each_pairing_has_openings_of_its_own(self):
        self.play(CONFIGS["round-robin"], "out")
        games = self.games("out")
        self.assertEqual([x["opening"] for x in games[::2]], [x["opening"] for x in games[1::2]])
        self.assertGreater(len({x["opening"] for x in games}), 25)

    def test_an_anchor_is_the_zero_and_changes_no_gap(self):
        config = CONFIGS["round-robin"]
        plain, anchored = (
            objects(self.play(text, "out", "--json").stdout)[0]
            for text in (config, config + "anchor: c\n")
        )
        self.assertEqual(anchored["anchor"], "c")
        (zero,) = (row["elo"] for row in plain["standings"] if row["name"] == "c")
        for before, row in zip(plain["standings"], anchored["standings"], strict=True):
            self.assertAlmostEqual(row["elo"], before["elo"] - zero, delta=0.16)
            for key in ("gap", "gap_low", "gap_high", "gap_from_prior"):
                self.assertEqual(row[key], before[key])
        self.assertRegex(self.text("out", "standings.csv"), r"\n\d,c,(\d+,){4}0.0,0.0,0.0,")
        self.assertRegex(self.play(config + "anchor: c\n", "out").stdout, r"\n\d  c +0 +anchor ")

    def test_shards_make_up_the_whole_event(self):
        config = CONFIGS["gauntlet"]
        self.play(config, "whole")
        for count in (5, 13):
            folders = [f"{number}-of-{count}" for number in range(1, count + 1)]
            for number, folder in enumerate(folders, 1):
                self.play(config, folder, "--shard", f"{number}/{count}")
            self.assertEqual(self.games(*folders), self.games("whole"))
        plan = self.play(config, "new", "--shard", "2/5", "--dry-run", "--json")
        self.assertEqual(objects(plan.stdout)[0]["games"], len(self.games("2-of-5")))

    def test_a_shard_with_nothing_to_play_says_why(self):
        config = "games: 4\n" + TWO
        self.play(config, "out", "--shard", "1/3")
        again = self.play(config, "out", "--shard", "1/3")
        self.assertIn("this shard was already finished", again.stderr)
        for folder in ("out", "new"):
            said = self.play(config, folder, "--shard", "3/3").stderr
            self.assertIn("this shard has no games, since the event has only 2 pairs", said)
            self.assertNotIn("finished", said)

    def test_what_cannot_be_sharded_says_so(self):
        for name in ("swiss", "knockout", "sprt"):
            done = self.play(CONFIGS[name], "out", "--shard", "1/2", status=2)
            self.assertIn("cannot be sharded", done.stderr)
        for shard in ("0/2", "3/2", "2", "1/0", "a/b"):
            self.assertIn("--shard", self.play(TWO, "out", "--shard", shard, status=2).stderr)
        self.assertFalse((self.home / "out").exists())

    def test_openings_come_from_a_file(self):
        config = "games: 6\nopenings: {file: o.txt}\n" + TWO
        book = self.home / "o.txt"
        book.write_text("# mine\n4453\n4435\n\n1,2\nstart\n")
        self.assertIn("left out 1 opening", self.play(config, "out").stderr)
        self.assertEqual([x["opening"] for x in self.games("out")[::2]], ["4453", "12", "start"])
        for text, message in (
            ("4453\n", "'openings' was a file with the hash"),
            ("44\n1212121\n", "o.txt:2: this game is already over"),
            ("44\n1111111\n", "o.txt:2"),
            ("7/7/7/7/3y3/2yrr2 r 3\n", "o.txt:1: games are saved as moves"),
            ("", "o.txt holds no opening"),
        ):
            book.write_text(text)
            self.assertIn(message, self.play(config, "out", status=2).stderr)

    def test_openings_are_proven_drawn_or_long(self):
        for only, length in (("drawn", None), ("long, length: 17", 17)):
            config = f"board: 5x4\ngames: 60\nopenings: {{plies: 6, only: {only}}}\n" + TWO
            self.play(config, only)
            openings = {x["opening"] for x in self.games(only)}
            solved = objects(run("solve", "--board", "5x4", "--json", *openings).stdout)
            self.assertEqual(len(solved), 30)
            won = [x["last_move"] for x in solved if x["outcome"] != "draw"]
            if length:
                self.assertGreaterEqual(min(won), length)
            else:
                self.assertEqual(won, [])


if __name__ == "__main__":
    unittest.main()
