import gzip
import json
import os
import pathlib
import signal
import subprocess
import tempfile
import unittest

import pexpect
from program import PROGRAM, ROOT, objects, run


class Solve(unittest.TestCase):
    def test_prints_position_and_score_in_input_order(self):
        done = run("solve", stdin="\ufeff# a comment\r\n\r\n4455\r\n4,4,5,5,3 2\n121212")
        self.assertEqual(done.stdout, "4455 18\n44553 -18\n121212 18\n")
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_every_kind_of_line_ending_counts_once(self):
        for ending in ("\n", "\r\n", "\r"):
            done = run("solve", stdin=ending.join(["# note", "4455", "", "448", "44553", ""]))
            self.assertEqual(done.stdout, "4455 18\n44553 -18\n")
            self.assertRegex(done.stderr, r"\Aconnectk: standard input:4: [^\n]*\n\Z")

    def test_utf_16_is_read(self):
        for encoding in ("utf-16-le", "utf-16-be"):
            data = "\ufeff4455\r\n44553\r\n".encode(encoding)
            done = run("solve", stdin=data.decode(errors="surrogateescape"))
            self.assertEqual((done.returncode, done.stdout), (0, "4455 18\n44553 -18\n"))

    def test_gzip_is_refused_once_with_a_way_out(self):
        done = run("solve", stdin=gzip.compress(b"4455\n").decode(errors="surrogateescape"))
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertRegex(done.stderr, r"\A[^\n]*not text[^\n]*zcat\n\Z")

    def test_a_board_is_printed_as_a_fen_that_reads_back(self):
        done = run("solve", stdin=".......\n" * 4 + "...OO..\n...XX..\n")
        self.assertEqual(done.stdout, "7/7/7/7/3yy2/3rr2 18\n")
        self.assertEqual(run("solve", "--check", stdin=done.stdout).returncode, 0)

    def test_zero_based_input_is_printed_from_1(self):
        self.assertEqual(run("solve", "--zero-based", "3344").stdout, "4455 18\n")

    def test_an_empty_argument_is_not_the_empty_board(self):
        done = run("solve", "--board", "4x4", "")
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn("start", done.stderr)

    def test_a_board_beyond_the_limits_states_them(self):
        for board in ("0x6", "27x6", "4..26x4..26"):
            done = run("solve", "--board", board, "start")
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn("each side must be 1 to 26", done.stderr)

    def test_ranges_give_a_row_for_each_board(self):
        ranges = ("solve", "--board", "3..4x4", "-k", "3..4")
        rows = [line.split()[:5] for line in run(*ranges).stdout.splitlines()[1:]]
        self.assertEqual(rows[1], ["4", "4", "3", "first", "9"])
        self.assertEqual(rows[3], ["4", "4", "4", "draw", "16"])
        answers = objects(run(*ranges, "--json").stdout)
        self.assertEqual(
            [[str(answer[key]) for key in ("width", "k", "last_move")] for answer in answers],
            [[row[0], row[2], row[4]] for row in rows],
        )

    def test_each_board_of_a_range_has_its_own_time(self):
        done = run("solve", "--board", "10..11x10", "--time-limit", "50ms", "--json")
        self.assertEqual([answer["outcome"] for answer in objects(done.stdout)], ["unknown"] * 2)
        self.assertEqual(done.returncode, 1)

    def test_a_terminal_gets_the_board_and_each_column(self):
        environment = {**os.environ, "NO_COLOR": "1"}
        screen = pexpect.run(f"{PROGRAM} solve --board 4x4 -k 3 1111", env=environment).decode()
        self.assertRegex(screen, r"X +\. +\. +\.")
        self.assertRegex(screen, r"(?m)^ +-( +[-+]?\d+){3}")
        self.assertIn("column 1: full", screen)
        self.assertRegex(screen, r"column \d: win in \d.*best")

    def test_many_threads_keep_the_order(self):
        path = ROOT / "tests/data/positions/5x5k4.txt"
        done = run("solve", "--board", "5x5", "--threads", 8, stdin=path.read_text() * 20)
        self.assertEqual((done.returncode, done.stdout), (0, path.read_text() * 20))

    def test_a_position_out_of_time_holds_its_place(self):
        done = run(
            *("solve", "--board", "9x9", "--threads", 2, "--time-limit", "700ms", "--json"),
            *("121212", "start", "343434"),
        )
        answers = objects(done.stdout)
        self.assertEqual([answer["outcome"] for answer in answers], ["win", "unknown", "win"])

    def test_check_compares_every_column_of_a_kaggle_board(self):
        (answer,) = objects(run("solve", "--each-move", "--json", "4455").stdout)
        board = [0] * 31 + [2, 2] + [0] * 5 + [1, 1, 0, 0]
        row = {"board": board, "score": 18, "move score": answer["columns"]}
        self.assertEqual(run("solve", "--check", stdin=json.dumps(row)).returncode, 0)
        row["move score"][2] = 17
        done = run("solve", "--check", stdin=json.dumps(row))
        self.assertEqual(done.returncode, 1)
        self.assertIn("17 was expected in column 3", done.stdout)

    def test_check_compares_a_uci_label(self):
        cells = ",".join("b" * 18 + "xobbbb" * 2 + "b" * 12)
        done = run("solve", "--check", stdin=f"{cells},win\n{cells},draw\n")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, r"\Astandard input:2: [^\n]*a draw was expected[^\n]*\n\Z")

    def test_a_board_with_no_line_is_drawn_at_sight(self):
        (answer,) = objects(run("solve", "--board", "10x10", "-k", "11", "--json", "start").stdout)
        self.assertEqual(answer["score"], 0)
        self.assertLess(answer["nodes"], 1000)

    def test_bounds_can_refute_a_claim(self):
        done = run("solve", "--board", "9x8", "--check", "--time-limit", "50ms", stdin="start 36")
        self.assertIn("36 was expected", done.stdout)

    def test_a_pipe_is_told_the_bounds_of_an_unknown(self):
        done = run("solve", "--board", "9x8", "--time-limit", "50ms", "start")
        self.assertEqual(done.stdout, "start unknown\n")
        self.assertIn("stopped at score", done.stderr)

    def test_weak_gives_the_sign(self):
        self.assertEqual(run("solve", "--weak", "4455", "44553").stdout, "4455 1\n44553 -1\n")

    def test_json_has_the_promised_fields(self):
        done = run("solve", "--board", "4x4", "-k", "3", "--each-move", "--json", "1111")
        (answer,) = objects(done.stdout)
        promised = "width height k position score outcome last_move nodes seconds columns"
        self.assertLessEqual(set(promised.split()), set(answer))
        self.assertIsNone(answer["columns"][0])
        self.assertEqual(answer["score"], max(answer["columns"][1:]))

    def test_a_bad_line_is_named_and_the_rest_are_answered(self):
        done = run("solve", stdin="448\n1111111\n44?\n12121213\n" + "4" * 70000 + "\n4455\n")
        self.assertEqual((done.returncode, done.stdout), (2, "4455 18\n"))
        causes = [
            ":1: move 3: column 8 is off the board",
            ":2: move 7: column 1 is full",
            ":3: move 3: stray character '?'",
            ":4: move 8: the game ended",
            ":5: the line is longer",
        ]
        for cause in causes:
            self.assertIn(cause, done.stderr)

    def test_check_reports_only_disagreements(self):
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "scored.txt")
            path.write_text("4455 18\n44553 -17\n")
            done = run("solve", "--check", "--file", path)
            self.assertEqual(done.returncode, 1)
            self.assertEqual(done.stdout, f"{path}:2: 44553 -18, but -17 was expected\n")
            self.assertEqual(run("solve", "--check", "--weak", "--file", path).returncode, 0)
        self.assertEqual(run("solve", "--check", "4455").returncode, 2)
        self.assertEqual(run("solve", "--check").returncode, 2)

    def test_out_of_time_is_unknown(self):
        done = run("solve", "--board", "9x8", "--time-limit", "50ms", "--json", "start")
        (answer,) = objects(done.stdout)
        self.assertEqual(
            (done.returncode, answer["outcome"], answer["score"], answer["last_move"]),
            (1, "unknown", None, None),
        )

    def test_answers_each_line_at_once_and_stops_on_ctrl_c(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([PROGRAM, "solve"], **pipes) as solver:
            # The second could also be the top row of a grid.
            for position, score in (("4455", 18), ("1212121", -18)):
                solver.stdin.write(position + "\n")
                solver.stdin.flush()
                self.assertEqual(solver.stdout.readline(), f"{position} {score}\n")
            solver.send_signal(signal.SIGINT)
            self.assertEqual(solver.wait(30), 130)


if __name__ == "__main__":
    unittest.main()
