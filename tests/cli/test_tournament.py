"""The tournament command, from a config to the files that it leaves."""

import collections
import csv
import signal
import subprocess
import time
import unittest

import pexpect

from events import QUICK, EventTest, limit_file_size
from program import PROGRAM, ROOT, objects, run

ENDLESS = """\
name: quick
games: 1000
limits: {move_time: 1ms}
agents: [{type: alphabeta}, {type: mcts}]
"""


class TournamentTest(EventTest):
    def setUp(self):
        super().setUp()
        self.config = self.home / "c.yaml"
        self.config.write_text(QUICK)
        self.out = self.home / "results" / "quick"
        self.log = self.out / "games.jsonl"

    def play(self, *arguments, **options):
        return self.call("tournament", "c.yaml", *arguments, **options)

    def unbroken_games(self):
        self.play("--out", "unbroken")
        return self.games("unbroken")

    def assert_refused(self, message):
        before = self.files()
        self.assertIn(message, self.play(status=2).stderr)
        self.assertIn(message, self.play("--dry-run", status=2).stderr)
        self.assertEqual(self.files(), before)

    def test_standings_agree_with_the_games(self):
        (summary,) = objects(self.play("--json").stdout)
        games = self.games(self.out)
        self.assertEqual([game["id"] for game in games], list(range(1, 61)))
        self.assertEqual(summary["games"], 60)
        distinct = {(game["first"], game["second"], game["moves"]) for game in games}
        self.assertEqual(summary["distinct_games"], len(distinct))
        header = objects(self.log.read_text())[0]
        self.assertEqual([header[key] for key in ("version", "width", "height", "k")], [1, 7, 6, 4])

        wins = collections.Counter(game.get(game["result"]) for game in games)
        rows = csv.DictReader((self.out / "standings.csv").read_text().splitlines())
        for agent, row in zip(summary["standings"], rows, strict=True):
            self.assertEqual(agent["wins"], wins[agent["name"]])
            self.assertEqual(agent["wins"] + agent["draws"] + agent["losses"], 40)
            self.assertTrue(agent["elo_low"] < agent["elo"] < agent["elo_high"])
            self.assertEqual(row["name"], agent["name"])
            self.assertEqual(float(row["elo"]), agent["elo"])
        self.assertEqual(summary["standings"][-1]["name"], "dice")

    def test_every_opening_is_played_once_from_each_side(self):
        self.play()
        seats = {(x["first"], x["second"], x["opening"]) for x in self.games(self.out)}
        self.assertEqual(len(seats), 60)
        self.assertEqual(seats, {(b, a, opening) for a, b, opening in seats})

    def test_games_depend_on_the_seed_but_not_on_concurrency(self):
        one = self.play("--out", "one", "--concurrency", 1)
        many = self.play("--out", "many", "--concurrency", 5)
        self.assertEqual(self.games("one"), self.games("many"))
        self.assertEqual(one.stdout, many.stdout)
        self.config.write_text(QUICK + "seed: 2\n")
        self.play()
        self.assertNotEqual(self.games(self.out), self.games("one"))

    def test_a_finished_event_is_shown_again(self):
        first = self.play()
        saved = self.log.read_bytes()
        again = self.play()
        self.assertEqual(again.stdout, first.stdout)
        self.assertIn("95% interval", again.stdout)
        self.assertIn("to start afresh", again.stderr)
        self.assertEqual(self.log.read_bytes(), saved)

    def test_a_log_cut_anywhere_resumes(self):
        self.play()
        whole, games = self.log.read_bytes(), self.games(self.out)
        header_end = whole.index(b"\n")
        for size in (0, 9, header_end, header_end + 5, len(whole) // 2, len(whole) - 1):
            self.log.write_bytes(whole[:size])
            self.play()
            self.assertEqual(self.games(self.out), games)

    def test_a_failed_write_is_reported_and_resumes(self):
        failed = self.play(status=1, preexec_fn=limit_file_size)
        self.assertIn("cannot write results/quick/games.jsonl", failed.stderr)
        self.assertIn("resuming after", self.play().stderr)
        self.assertEqual(self.games(self.out), self.unbroken_games())

    def test_more_games_extend_an_event(self):
        self.play()
        self.config.write_text(QUICK.replace("games: 20", "games: 100"))
        self.play()
        self.assertEqual(self.games(self.out), self.unbroken_games())
        self.config.write_text(QUICK)
        self.assert_refused("'games' was 100 and is now 20")

    def test_a_changed_config_is_refused(self):
        self.play()
        for text, message in (
            (QUICK + "seed: 5\n", "'seed' was 1 and is now 5"),
            (QUICK + "k: 3\n", "the board was"),
            (QUICK + "limits: {move_time: 1s}\n", "'move_time' was not set"),
            (QUICK + "  - {type: greedy}\n", "the number of agents was 3"),
            (QUICK.replace("depth: 3", "depth: 4"), "is now alphabeta:depth=4"),
        ):
            self.config.write_text(text)
            self.assert_refused(message)

    def test_damaged_or_foreign_results_are_left_alone(self):
        self.play()
        lines = self.log.read_text().splitlines(keepends=True)
        for text, message in (
            ("".join(lines[:3] + ["oops\n"] + lines[3:]), "games.jsonl:4: expected"),
            ("".join(lines[:3] + lines[2:]), "is there twice"),
            ("my notes", "games.jsonl:1: expected"),
        ):
            self.log.write_text(text)
            self.assert_refused(message)
        self.log.unlink()
        self.assert_refused("standings.csv without its games")

    def test_interrupt_and_second_runner(self):
        self.config.write_text(ENDLESS)
        with subprocess.Popen(
            [PROGRAM, "tournament", "c.yaml"],
            cwd=self.home,
            stderr=subprocess.PIPE,
            text=True,
        ) as runner:
            self.addCleanup(runner.kill)
            while not (self.log.exists() and '"moves"' in self.log.read_text()):
                self.assertIsNone(runner.poll())
                time.sleep(0.01)
            self.assertIn("another run is writing", self.play(status=2).stderr)
            runner.send_signal(signal.SIGINT)
            message = runner.communicate(timeout=10)[1]
        self.assertEqual(runner.returncode, 130)
        self.assertIn(f"interrupted with {len(self.games(self.out))} of 1,000", message)

    def test_a_terminal_shows_progress(self):
        self.config.write_text(ENDLESS)
        with pexpect.spawn(
            PROGRAM, ["tournament", "c.yaml"], cwd=self.home, env={"TERM": "xterm"}
        ) as terminal:
            terminal.expect(r"\] \d+/1,000 games")
            terminal.sendintr()
            terminal.expect("the same command resumes")

    def test_replays_are_named(self):
        self.config.write_text(
            "openings: {plies: 0}\n"
            "agents: [&a {name: a, type: alphabeta, depth: 2}, {<<: *a, name: b}]\n"
        )
        done = self.play()
        self.assertIn("run out after 1 and repeat", done.stderr)
        self.assertIn("100 games, 2 distinct", done.stdout)
        self.assertIn("no difference seen", done.stdout)

    def test_bad_input_writes_nothing(self):
        self.play("--concurrency", 0, status=2)
        self.play("--out", "c.yaml", status=2)
        self.config.write_text(QUICK.replace("depth", "dpth"))
        message = "c.yaml:5: unknown key 'dpth'; did you mean 'depth'?"
        self.assertIn(message, self.play(status=2).stderr)
        self.config.unlink()
        self.assertIn("cannot read c.yaml", self.play(status=2).stderr)
        self.assertEqual(list(self.home.iterdir()), [])

    def test_a_config_pasted_from_a_page_is_told_why_it_fails(self):
        pastes = {
            f"```yaml\n{QUICK}```\n": "remove the ``` lines",
            f"# a:\xa0note\nk:\xa04\n{QUICK}": "retype the no-break space on line 2",
        }
        for text, hint in pastes.items():
            self.config.write_text(text, encoding="utf-8")
            self.assertIn(hint, self.play(status=2).stderr)

    def test_shipped_configs_pass_a_dry_run(self):
        configs = list((ROOT / "configs").glob("*.yaml"))
        self.assertGreaterEqual(len(configs), 3)
        for config in configs:
            done = run("tournament", config, "--dry-run", "--json", cwd=self.home)
            self.assertEqual((done.returncode, done.stderr), (0, ""))
            self.assertGreater(objects(done.stdout)[0]["games"], 0)
        self.assertEqual(list(self.home.iterdir()), [self.config])


if __name__ == "__main__":
    unittest.main()
