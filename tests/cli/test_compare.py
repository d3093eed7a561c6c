import os
import pathlib
import shlex
import signal
import subprocess
import sys
import tempfile
import time
import unittest

from program import PROGRAM, ROOT

# A solver that knows three positions, notes each of its runs, and has the faults that it is given.
MOCK = """
import os, sys, time
name, log, *faults = sys.argv[1:]
with open(log, "a") as file:
    print(name, os.getpid(), file=file)
scores = {"121212": 18, "4455": 18, "44553": -18, "" if "blank" in faults else "start": 1}
time.sleep(1 if "slow-start" in faults else 0)
for line in sys.stdin:
    position = line.strip()
    score = scores[position]
    if position == "44553":
        time.sleep(600 if "hang" in faults else 0.5 if "slow-search" in faults else 0)
        if "crash" in faults:
            sys.exit("out of luck")
        score += "wrong" in faults
        position = "4455" if "confused" in faults else position
    print(position, score, flush=True)
sys.exit(3 if "bad-status" in faults else 0)
"""


class Compare(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.log = self.folder / "log"
        self.positions = self.folder / "positions.txt"
        self.positions.write_bytes(b"\xef\xbb\xbf# scored\r\n4455 18\r\n\r\n44553 -18\r\n")

    def mock(self, name, *faults):
        return shlex.join([sys.executable, "-S", "-c", MOCK, name, str(self.log), *faults])

    def peer(self, name, *faults):
        return "--peer", name, self.mock(name, *faults)

    def command(self, *arguments):
        defaults = "--rounds", "1", "--ours", self.mock("ours")
        return [sys.executable, ROOT / "scripts" / "compare", self.positions, *defaults, *arguments]

    def compare(self, *arguments):
        return subprocess.run(self.command(*arguments), capture_output=True, text=True, timeout=120)

    def rows(self, done):
        return {row[0]: row[1:] for row in map(str.split, done.stdout.strip().splitlines()[2:])}

    def test_start_up_is_timed_apart_from_the_search(self):
        ours = self.mock("ours", "slow-search")
        done = self.compare("--ours", ours, *self.peer("late", "slow-start"))
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        ours, late = ([float(cell) for cell in row] for row in self.rows(done).values())
        self.assertEqual(ours[1::2], [1, 1, 1])
        self.assertGreaterEqual(ours[2], 0.5)
        self.assertGreaterEqual(late[0] - late[2], 1)
        self.assertAlmostEqual(late[1], late[0] / ours[0], delta=0.02)
        self.assertAlmostEqual(late[3], late[2] / ours[2], delta=0.02)

    def test_the_solvers_take_turns_to_lead(self):
        self.compare("--rounds", "3", *self.peer("a"), *self.peer("b"))
        self.assertEqual(self.log.read_text().split()[::2], "ours a b a b ours b ours a".split())

    def test_a_faulty_solver_gets_no_time_and_the_rest_do(self):
        causes = {
            "wrong": ":4: 44553 scores -18, not -17",
            "confused": ":4: expected '44553 SCORE', not '4455 -18'",
            "crash": ":4: no answer to 44553\n  out of luck",
            "bad-status": "it ended with status 3",
        }
        done = self.compare(*(word for fault in causes for word in self.peer(fault, fault)))
        self.assertEqual(done.returncode, 1)
        self.assertEqual(len(self.rows(done)["ours"]), 6)
        for fault, cause in causes.items():
            self.assertEqual(self.rows(done)[fault], ["failed"])
            self.assertIn(cause, done.stderr)

    def test_a_hung_solver_is_stopped(self):
        done = self.compare("--timeout", "1", "--ours", self.mock("ours", "hang"))
        self.assertEqual((done.returncode, self.rows(done)), (1, {"ours": ["failed"]}))
        self.assertIn("stopped by --timeout 1", done.stderr)

    def test_first_and_weak_narrow_the_check(self):
        for option in (["--first", "1"], ["--weak"]):
            self.assertEqual(self.compare(*option, *self.peer("off", "wrong")).returncode, 0)

    def test_a_peer_can_have_an_empty_line_for_the_empty_board(self):
        self.positions.write_text("start 1\n")
        peer = self.peer("terse", "blank")
        self.assertEqual(self.compare(*peer).returncode, 1)
        self.assertEqual(self.compare(*peer, "--blank-start", "terse").returncode, 0)

    def test_more_positions_than_a_pipe_holds(self):
        self.positions.write_text("4455 18\n" * 40000)
        self.assertIn("positions: 40,000", self.compare().stdout)

    def test_drives_the_real_solver(self):
        done = self.compare("--ours", shlex.join([PROGRAM, "solve"]))
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_bad_input_is_refused_before_anything_runs(self):
        for arguments, cause in [
            (["--peer", "gone", str(self.folder / "gone")], "names no program"),
            (["--peer", "odd", "'"], "no closing quotation"),
            (self.peer("ours"), "is taken"),
            (["--blank-start", "nobody"], "no peer 'nobody'"),
            (["--first", "0"], "above 0"),
        ]:
            done = self.compare(*arguments)
            self.assertEqual(done.returncode, 2)
            self.assertIn(cause, done.stderr)
        for text, cause in [
            ("4455 18\n4455\n", ":2: expected POSITION SCORE"),
            ("", "no position"),
        ]:
            self.positions.write_text(text)
            self.assertIn(cause, self.compare().stderr)
        self.assertFalse(self.log.exists())

    def test_ctrl_c_leaves_no_solver_running(self):
        with subprocess.Popen(self.command("--ours", self.mock("ours", "hang"))) as script:
            while script.poll() is None and not (self.log.exists() and self.log.read_text()):
                time.sleep(0.02)
            time.sleep(0.2)
            script.send_signal(signal.SIGINT)
            self.assertEqual(script.wait(30), 130)
        with self.assertRaises(ProcessLookupError):
            os.kill(int(self.log.read_text().split()[1]), 0)


if __name__ == "__main__":
    unittest.main()
