"""Long solves: their journals, the line of best play, and spreading one over jobs."""

import os
import pathlib
import resource
import shutil
import signal
import subprocess
import tempfile
import time
import unittest

import pexpect
from program import PROGRAM, ROOT, limit, objects, run

SMALL = ("--board", "6x5", "--threads", 1, "--json", "start")
ENDLESS = ("solve", "--board", "9x8", "--memory", "64M", "start")
# Runs an array's tasks one after another.
SBATCH = """#!/bin/sh
script=$(cat)
for last; do :; done
for task in $(seq "${last#1-}"); do SLURM_ARRAY_TASK_ID=$task sh -c "$script" || exit; done
"""


class Journal(unittest.TestCase):
    def setUp(self):
        self.home = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.folder = self.home / "new" / "journal"
        self.file = self.folder / "solve.journal"

    def solve(self, *arguments):
        done = run("solve", "--journal", self.folder, *(arguments or SMALL))
        self.assertEqual(done.returncode, 0, done.stderr)
        return objects(done.stdout)[0]

    def refused(self, message, *arguments):
        done = run(*arguments)
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn(message, done.stderr)

    def start_endless(self):
        process = subprocess.Popen(
            [PROGRAM, *ENDLESS, "--journal", self.folder],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        while not self.file.exists() or self.file.read_text().count("\n") < 4:
            self.assertIsNone(process.poll())
            time.sleep(0.02)
        return process

    def test_a_finished_solve_is_answered_with_no_search(self):
        first, again = self.solve(), self.solve()
        self.assertEqual((first["score"], again["score"], again["nodes"]), (0, 0, 0))

    def test_a_kill_or_ctrl_c_keeps_the_records(self):
        for sent in (signal.SIGKILL, signal.SIGINT):
            shutil.rmtree(self.folder, ignore_errors=True)
            process = self.start_endless()
            kept = {line.split()[0] for line in self.file.read_text().split("\n")[:-1]}
            process.send_signal(sent)
            process.wait()
            run(*ENDLESS, "--journal", self.folder, "--time-limit", "1ms")
            self.assertLessEqual(kept, set(self.file.read_text().split()))

    def test_a_second_process_is_refused(self):
        self.start_endless()
        self.refused("another process", *ENDLESS, "--journal", self.folder)

    def test_a_file_that_is_cut_anywhere_still_gives_the_score(self):
        self.solve()
        whole = self.file.read_bytes()
        for size in (0, 10, whole.index(b"\n"), len(whole) // 2, len(whole) - 5):
            self.file.write_bytes(whole[:size])
            self.assertEqual(self.solve()["score"], 0)
            self.assertEqual(self.solve()["nodes"], 0)

    def test_a_changed_record_is_dropped(self):
        self.solve()
        self.file.write_text(self.file.read_text().replace(" 0 ", " 1 ") + "\0" * 100)
        done = run("solve", "--journal", self.folder, *SMALL)
        self.assertEqual(objects(done.stdout)[0]["score"], 0)
        self.assertIn("torn or damaged", done.stderr)

    def test_a_book_is_not_taken_for_a_proof(self):
        self.assertEqual(self.solve("--json", "start")["score"], 1)
        self.assertEqual(self.file.read_text().count("\n"), 1)

    def test_open_takes_the_board_from_the_journal(self):
        self.solve()
        done = run("journal", "open", self.folder)
        self.assertEqual((done.returncode, done.stdout), (0, ""))

    def test_open_does_not_guess_the_board(self):
        self.refused("give --board", "journal", "open", self.folder)
        self.assertFalse(self.folder.exists())
        self.solve()
        for torn in ("", "\n\n", "\nconnectk solve jou"):
            self.file.write_text(torn)
            self.refused("give --board", "journal", "open", self.folder)
            self.assertEqual(self.file.read_text(), torn)

    def test_a_journal_with_a_torn_header_is_merged_into(self):
        self.solve()
        (self.home / "solve.journal").write_text("\nconnectk solve jou")
        self.assertEqual(run("journal", "merge", self.home, self.folder).returncode, 0)
        self.assertEqual(run("journal", "open", self.home).stdout, "")

    def test_the_line_endings_of_a_mail_do_no_harm(self):
        self.solve()
        for ending in (b"\r\n", b"\r", b"\n \n"):
            self.file.write_bytes(self.file.read_bytes().replace(b"\n", ending))
            done = run("solve", "--journal", self.folder, *SMALL)
            self.assertEqual((objects(done.stdout)[0]["nodes"], done.stderr), (0, ""))

    def test_blank_lines_or_a_byte_order_mark_may_come_first(self):
        self.solve()
        for before in (b"\r\n \n", b"\xef\xbb\xbf"):
            self.file.write_bytes(before + self.file.read_bytes())
            done = run("journal", "open", self.folder)
            self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "", ""))

    def test_another_board_or_version_is_refused_and_left_alone(self):
        self.solve()
        text = self.file.read_text()
        for other in (("--board", "5x6"), ("--board", "6x5", "-k", 3)):
            self.refused("is for 6 columns", "solve", *other, "--journal", self.folder, "1")
        self.assertEqual(self.file.read_text(), text)
        for changed, message in (
            (text.replace("journal 1", "journal 2"), "version 2"),
            ("notes\n", "not a solve's journal"),
        ):
            self.file.write_text(changed)
            self.refused(message, "solve", "--journal", self.folder, *SMALL)
            self.assertEqual(self.file.read_text(), changed)
        self.refused("is a file", "solve", "--journal", self.file, *SMALL)
        self.refused("one board", "solve", "--journal", self.folder, "--board", "4..5x4")

    def test_a_full_disk_ends_the_solve_with_a_message(self):
        full = limit(resource.RLIMIT_FSIZE, 300)
        done = run(*ENDLESS, "--journal", self.folder, preexec_fn=full)
        self.assertEqual(done.returncode, 1)
        self.assertIn("cannot write", done.stderr)

    def test_journals_of_different_boards_are_not_merged(self):
        self.solve()
        run("solve", "--board", "4x4", "--journal", self.home / "other", "start")
        self.refused("the journal is for", "journal", "merge", self.folder, self.home / "other")

    def test_the_recipe_gives_the_score_of_one_process(self):
        (self.home / "sbatch").write_text(SBATCH)
        (self.home / "sbatch").chmod(0o755)
        variables = {"CONNECTK": PROGRAM, "HOME": str(self.home), "POSITION": "2", "PLIES": "2"}
        variables["PATH"] = f"{self.home}:{os.environ['PATH']}"
        for runner in ("parallel", "slurm"):
            folder = self.home / f"it's {{}} $HOME 5%a {runner}"
            done = subprocess.run(
                [ROOT / "configs/cluster/solve.sh", runner, "5x4", "4", "3", folder],
                env=os.environ | variables,
                capture_output=True,
                text=True,
                timeout=300,
                check=False,
            )
            self.assertEqual(done.stdout, run("solve", "--board", "5x4", "2").stdout, done.stderr)
            self.assertIn("open positions", done.stderr)

    def test_a_terminal_is_shown_the_bounds_and_the_line(self):
        terminal = pexpect.spawn(PROGRAM, list(ENDLESS), env=os.environ | {"TERM": "xterm"})
        self.addCleanup(terminal.close, force=True)
        terminal.expect(r"score -?\d+ to \d+, [\d,]+ nodes, \S+, searching [1-9]{8}", timeout=120)


class BestPlay(unittest.TestCase):
    def test_it_ends_the_game_on_the_move_that_the_score_gives(self):
        (answer,) = objects(run("solve", "--pv", "--json", "4453").stdout)
        game = "4453" + answer["pv"]
        self.assertEqual(len(game), answer["last_move"])
        self.assertEqual(objects(run("solve", "--pv", "--json", game).stdout)[0]["pv"], "")

    def test_a_pipe_gets_it_after_the_scores(self):
        self.assertEqual(run("solve", "--pv", "121212").stdout, "121212 18 pv 1\n")

    def test_its_lines_can_be_checked(self):
        for more in ((), ("--each-move",)):
            lines = run("solve", "--board", "5x4", "--pv", *more, "start", "33").stdout
            done = run("solve", "--board", "5x4", "--check", stdin=lines)
            self.assertIn("checked 2 positions: 0 disagree", done.stderr)

    def test_it_is_null_when_time_runs_out(self):
        done = run(*ENDLESS, "--pv", "--json", "--time-limit", "10ms")
        self.assertEqual((done.returncode, objects(done.stdout)[0]["pv"]), (1, None))


if __name__ == "__main__":
    unittest.main()
