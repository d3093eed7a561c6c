import pathlib
import signal
import subprocess
import tempfile
import unittest

from program import PROGRAM, objects, run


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

    def test_utf_16_is_named_once(self):
        for encoding in ("utf-16-le", "utf-16-be"):
            data = "\ufeff4455\r\n44553\r\n".encode(encoding)
            done = run("solve", stdin=data.decode(errors="surrogateescape"))
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertRegex(done.stderr, r"\A[^\n]*:1: this is UTF-16; save it as UTF-8\n\Z")

    def test_spaces_between_moves_get_an_example(self):
        self.assertIn("as in 121 or 1,2,1", run("solve", "4 4 5 3").stderr)
        self.assertIn("as in 10,4,1", run("solve", "--board", "12x2", "4 4 5 3").stderr)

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
            solver.stdin.write("4455\n")
            solver.stdin.flush()
            self.assertEqual(solver.stdout.readline(), "4455 18\n")
            solver.send_signal(signal.SIGINT)
            self.assertEqual(solver.wait(30), 130)


if __name__ == "__main__":
    unittest.main()
