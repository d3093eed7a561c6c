"""`dataset` and `grade`."""

import csv
import functools
import json
import os
import pathlib
import signal
import subprocess
import tempfile
import unittest

import pexpect
from program import PROGRAM, ROOT, objects, run

LATE = ("--plies", "24..40", "--positions", 60)
HOPELESS = ("--board", "15x15", "-k", 5, "--time-limit", "10ms")


@functools.cache
def dataset(*arguments):
    done = run("dataset", *arguments)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return done.stdout


def grade(*arguments, stdin=""):
    done = run("grade", *arguments, "--json", stdin=stdin)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    (card,) = objects(done.stdout)
    del card["seconds_per_move"]
    return card


def lines_of(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def as_kaggle(row):
    scores = [-99 if score is None else score for score in row["columns"]]
    return {"board": row["board"], "score": row["score"], "move score": scores}


def sign(score):
    return (score > 0) - (score < 0)


class WithBots(unittest.TestCase):
    def bot(self, body):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        path = pathlib.Path(folder.name) / "bot.py"
        path.write_text("import time\ndef agent(observation):\n    " + "\n    ".join(body) + "\n")
        return path

    def assert_shows_progress_while_a_bot_thinks(self, progress, *arguments):
        asleep = self.bot(["time.sleep(600)"])
        words = [str(word) for word in (*arguments, asleep, "--move-time", "10m", "--threads", 1)]
        with pexpect.spawn(
            PROGRAM, words, env={**os.environ, "TERM": "xterm"}, timeout=60
        ) as shown:
            shown.expect_exact(progress)
            shown.sendintr()
            shown.expect(pexpect.EOF)
        self.assertEqual(shown.exitstatus, 130)


class Dataset(WithBots):
    def test_the_seed_alone_decides_the_rows(self):
        self.assertEqual(dataset(*LATE, "--threads", 1), dataset(*LATE, "--threads", 3))
        self.assertNotEqual(dataset(*LATE), dataset(*LATE, "--seed", 2))
        fewer = dataset("--plies", "24..40", "--positions", 10)
        self.assertTrue(dataset(*LATE).startswith(fewer))

    def test_a_row_is_consistent(self):
        rows = objects(dataset(*LATE))
        self.assertEqual(len(rows), 60)
        for row in rows:
            self.assertEqual(len(row["position"]), row["ply"])
            self.assertIn(row["ply"], range(24, 41))
            self.assertEqual([s is None for s in row["columns"]], [c > 0 for c in row["board"][:7]])
            self.assertEqual(row["score"], max(s for s in row["columns"] if s is not None))

    def test_solve_checks_both_formats_on_any_shape(self):
        patient = ("--time-limit", "4m")  # For a sanitizer.
        for board, k, plies in (("7x6", 4, "24..42"), ("12x2", 3, "0..23"), ("2x3", 3, "0..3")):
            shape = ("--board", board, "-k", k)
            for form in ("jsonl", "csv"):
                text = dataset(
                    *shape, "--plies", plies, "--positions", 8, "--format", form, *patient
                )
                done = run("solve", *shape, "--check", stdin=text)
                self.assertEqual(
                    done.stderr, "connectk: checked 8 positions: 0 disagree, 0 unknown\n"
                )

    def test_csv_holds_what_json_does_and_its_columns_are_checked(self):
        text = dataset(*LATE, "--format", "csv")
        table = list(csv.DictReader(text.splitlines()))
        for cells, row in zip(table, objects(dataset(*LATE)), strict=True):
            self.assertEqual(cells["position"], row["position"])
            self.assertEqual([int(cells[f"board_{n}"]) for n in range(42)], row["board"])
            scores = ["nan" if score is None else str(score) for score in row["columns"]]
            self.assertEqual([cells[f"score_{n}"] for n in range(1, 8)], scores)
        table[0]["score_3"] = "20"
        wrong = ",".join(table[0]) + "\n" + ",".join(table[0].values())
        self.assertIn("20 was expected in column 3", run("solve", "--check", stdin=wrong).stdout)

    def test_joined_tables_are_read_as_one(self):
        done = run("solve", "--check", stdin=dataset(*LATE, "--format", "csv") * 2)
        self.assertEqual(done.stderr, "connectk: checked 120 positions: 0 disagree, 0 unknown\n")

    def test_a_small_supply_is_given_whole_with_a_word(self):
        done = run("dataset", "--plies", 2, "--positions", 100)
        self.assertEqual((done.returncode, len(objects(done.stdout))), (0, 25))
        self.assertIn("has only 25 distinct positions of 2 discs, not the 100", done.stderr)

    def test_players_that_run_dry_say_so(self):
        players = ("--from", "alphabeta:depth=1", "--noise", 0)
        done = run("dataset", *players, "--plies", "1..3", "--positions", 100)
        self.assertEqual((done.returncode, len(objects(done.stdout))), (1, 3))
        self.assertIn("raise --noise", done.stderr)

    def test_players_are_not_blamed_for_a_small_supply(self):
        players = ("--from", "alphabeta:depth=1", "--noise", 0)
        done = run("dataset", *players, "--plies", 2, "--positions", 100)
        self.assertEqual((done.returncode, len(objects(done.stdout))), (1, 1))
        self.assertRegex(done.stderr, "has only 25 distinct .*; play found 1, and --from random")
        self.assertNotIn("--noise", run("grade", "greedy", "--board", "3x3", "-k", 3).stderr)

    def test_perfect_players_move_on_where_nothing_can_be_solved(self):
        done = run("dataset", "--from", "perfect", *HOPELESS, "--plies", 3, "--positions", 1)
        self.assertIn("left out 1 as unknown", done.stderr)

    def test_a_player_that_always_fails_ends_the_run(self):
        done = run("dataset", "--from", self.bot(["1 / 0"]), "--plies", 30, "--threads", 1)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("ZeroDivisionError", done.stderr)

    def test_what_is_not_proven_is_left_out_and_counted(self):
        done = run("dataset", *HOPELESS, "--plies", 4, "--positions", 3)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("left out 3 as unknown", done.stderr)
        self.assertIn("for a position (10ms) ran out", done.stderr)

    def test_rows_stream_and_an_interrupt_leaves_them_whole(self):
        command = [PROGRAM, "dataset", "--plies", "24..40", "--positions", "1000000000"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            text = process.stdout.readline()
            process.send_signal(signal.SIGINT)
            text += process.stdout.read()
        self.assertEqual(process.returncode, 130)
        rows = objects(text)[:60]
        self.assertEqual(rows, objects(dataset(*LATE))[: len(rows)])

    def test_progress_shows_before_the_first_game_ends(self):
        self.assert_shows_progress_while_a_bot_thinks("0/60 positions", "dataset", *LATE, "--from")

    def test_bad_arguments_are_named(self):
        for flag, value in (
            ("--plies", 42),
            ("--positions", 0),
            ("--from", "x"),
            ("--format", "x"),
        ):
            done = run("dataset", flag, value)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(flag, done.stderr)


class Grade(WithBots):
    def test_perfect_play_is_perfect(self):
        card = grade("perfect", *LATE)
        self.assertEqual((card["positions"], card["good"], card["perfect"]), (60, 1, 1))
        self.assertEqual((card["unknown"], card["mistakes"]), (0, []))

    def test_perfect_play_has_a_clock_only_beyond_connect_four(self):
        small = ("--board", "4x4", "--positions", 3)
        for words, clock in (
            (("perfect", *LATE), "with no clock"),
            (("perfect", *small), "of 8s allowed"),
            (("casual:insight=0.5", *small), "of 8s allowed"),
            (("casual", *small), "with no clock"),
            (("perfect", *small, "--move-time", "1m"), "of 1m allowed"),
        ):
            self.assertIn(clock, run("grade", *words).stdout)

    def test_the_shares_are_those_of_the_bots_moves(self):
        rows = objects(dataset(*LATE))
        leftmost = self.bot(["return observation.board.index(0)"])
        card = grade(leftmost, "--file", "-", stdin=lines_of(map(as_kaggle, rows)))
        for row in rows:
            row["open"] = [score for score in row["columns"] if score is not None]
            row["good"] = [sign(score) == sign(row["score"]) for score in row["open"]]
            row["perfect"] = [score == row["score"] for score in row["open"]]
        for marks, part in (
            (card, rows),
            (card["choice_matters"], [row for row in rows if not all(row["good"])]),
            (card["stages"][2], [row for row in rows if row["ply"] >= 28]),
        ):
            self.assertEqual(marks["positions"], len(part))
            for name in ("good", "perfect"):
                self.assertAlmostEqual(marks[name], sum(row[name][0] for row in part) / len(part))
                chance = sum(sum(row[name]) / len(row[name]) for row in part) / len(part)
                self.assertAlmostEqual(marks["random_" + name], chance)

    def test_every_form_of_one_set_gets_one_grade(self):
        expected = grade("random", *LATE, "--from", "random", "--threads", 3)
        moves = "".join(row["position"] + "\n" for row in objects(dataset(*LATE)))
        for text in (dataset(*LATE), dataset(*LATE, "--format", "csv"), moves):
            self.assertEqual(grade("random", "--file", "-", "--threads", 1, stdin=text), expected)

    def test_an_engine_that_reads_no_fen_is_given_moves(self):
        engine = f"ugi:command={ROOT}/configs/bots/middle.sh"
        arguments = (engine, "--file", "-", "--mistakes", 0, "--move-time", "1m")
        boards = lines_of(map(as_kaggle, objects(dataset(*LATE))))
        self.assertEqual(grade(*arguments, stdin=boards), grade(*arguments, stdin=dataset(*LATE)))

    def test_scores_in_a_file_are_not_solved_again(self):
        row = lines_of([{"position": "8", "columns": [0] * 14 + [-3]}])
        card = grade("greedy", *HOPELESS, "--file", "-", stdin=row)
        self.assertEqual((card["positions"], card["random_good"]), (1, 14 / 15))

    def test_bare_outcomes_are_doubted(self):
        weak = run("solve", "--weak", "--each-move", "--json", "121212").stdout
        self.assertIn("not exact scores", run("grade", "greedy", "--file", "-", stdin=weak).stderr)

    def test_solve_opens_the_worst_mistakes(self):
        shape = ("--board", "10x2", "-k", 3)
        text = run("grade", "random", *shape, "--positions", 30).stdout
        self.assertIn("with Columns 10, Rows 2 and In a row 3", " ".join(text.split()))
        worst = grade("random", *shape, "--positions", 30)["mistakes"][0]
        (solved,) = objects(run(*text.splitlines()[-1].split()[1:], "--json").stdout)
        self.assertEqual(
            (solved["position"], solved["columns"]), (worst["position"], worst["columns"])
        )
        self.assertLess(sign(solved["columns"][worst["played"] - 1]), sign(solved["score"]))

    def test_faults_are_counted_and_not_fatal(self):
        bot = self.bot(
            [
                "if observation.step == 1: raise ValueError('no idea')",
                "if observation.step == 2: return 7",
                "if observation.step == 3: time.sleep(600)",
                "return 3",
            ]
        )
        arguments = (bot, "--file", "-", "--move-time", "1s")
        card = grade(*arguments, stdin="4\n44\n444\nstart\n")
        self.assertEqual(card["forfeits"], {"time": 1, "illegal": 1, "crash": 1})
        self.assertEqual((card["positions"], card["good"]), (4, 0.25))
        self.assertIn("ValueError: no idea", run("grade", *arguments, stdin="4\n").stdout)

    def test_unknown_positions_are_counted_apart(self):
        done = run("grade", "greedy", *HOPELESS, "--plies", 4, "--positions", 2, "--json")
        (card,) = objects(done.stdout)
        self.assertEqual((card["positions"], card["unknown"], card["good"]), (0, 2, None))
        self.assertEqual((done.returncode, card["stages"][0]["unknown"]), (1, 2))

    def test_a_bad_line_costs_no_other(self):
        done = run("grade", "greedy", "--file", "-", "--json", stdin="121212\n48\n1212121\n")
        self.assertEqual((done.returncode, objects(done.stdout)[0]["perfect"]), (2, 1))
        self.assertRegex(done.stderr, r"(?s)standard input:2: .*skipped 1 finished game")

    def test_a_file_with_nothing_to_grade_gets_only_advice_that_fits(self):
        for text, advised in (("", True), ("48\n", False)):
            done = run("grade", "greedy", "--file", "-", stdin=text)
            self.assertEqual((done.returncode, "write one a line" in done.stderr), (2, advised))

    def test_the_scores_of_solve_are_read_in_both_forms(self):
        for form in ((), ("--json",)):
            scores = run("solve", "--each-move", "121212", "444444", *form).stdout
            checked = run("solve", "--check", stdin=scores)
            self.assertEqual(checked.returncode, 0, checked.stderr)
            card = grade("perfect", "--file", "-", stdin=scores)
            self.assertEqual((card["positions"], card["perfect"]), (2, 1))

    def test_zero_based_is_not_taken_for_the_output(self):
        done = run("grade", "greedy", "--zero-based")
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn("add --file", done.stderr)

    def test_progress_shows_before_the_first_answer(self):
        self.assert_shows_progress_while_a_bot_thinks("0/60 graded", "grade", *LATE)


class SeveralAgents(WithBots):
    def test_each_is_graded_as_if_alone_and_compared_with_the_others(self):
        agents = ("random", "alphabeta:depth=8", "greedy")
        done = run("grade", *agents, "--file", "-", "--json", stdin=dataset(*LATE))
        cards = objects(done.stdout)
        for agent, card in zip(agents, cards, strict=True):
            others = [other for other in cards if other is not card]
            for other, difference in zip(others, card.pop("differences"), strict=True):
                self.assertEqual(difference["agent"], other["agent"])
                for share in ("good", "perfect"):
                    self.assertAlmostEqual(difference[share], card[share] - other[share])
                    self.assertLess(difference[f"{share}_low"], difference[share])
                    self.assertLess(difference[share], difference[f"{share}_high"])
            del card["seconds_per_move"]
            self.assertEqual(card, grade(agent, "--file", "-", stdin=dataset(*LATE)))

    def test_the_interval_is_paired(self):
        """Two agents that always agree differ by less than either's own uncertainty."""
        card, _ = objects(run("grade", "random", "random", *LATE, "--json").stdout)
        (difference,) = card["differences"]
        self.assertEqual(difference["good"], 0)
        self.assertLess(difference["good_high"], card["good"] - card["good_low"])

    def test_people_get_a_ranking_in_which_a_clear_difference_is_marked(self):
        text = run("grade", "random", "perfect", *LATE).stdout
        self.assertRegex(text, r"\n  perfect +random +\+[\d.]+\* +\+[\d.]+ to \+")

    def test_a_bot_that_does_not_load_is_found_before_any_work(self):
        done = run("grade", "greedy", self.bot(["return ("]), "--file", "missing.txt")
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn("SyntaxError", done.stderr)


if __name__ == "__main__":
    unittest.main()
