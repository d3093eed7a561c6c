import json
import math
import os
import pathlib
import re
import signal
import subprocess
import tempfile
import unittest
from xml.etree import ElementTree

import pexpect
from program import PROGRAM, is_sanitized, objects, run

# Stefan Edelkamp's and Peter Kissmann's, OEIS A212693.
POSITIONS = [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275, 558186, 1662623, 4568683, 12236101]


def rows(text):
    return [line.split() for line in text.splitlines()]


def counts(*arguments):
    done = run("count", "--json", *arguments)
    assert (done.returncode, done.stderr) == (0, ""), done
    return objects(done.stdout)


class Count(unittest.TestCase):
    def test_json_has_one_object_a_ply(self):
        plies = counts("--plies", 7)
        self.assertEqual([ply["positions"] for ply in plies], POSITIONS[:8])
        board = {"width": 7, "height": 6, "k": 4, "ply": 7}
        self.assertEqual(plies[-1], {**board, "positions": 54859, "wins": 728})
        last = counts("--plies", 7, "--sequences")[-1]
        self.assertEqual(last, {**board, "sequences": 823536, "wins": 13032})

    def test_the_table_ends_with_the_total(self):
        done = run("count", "--board", "4x4")
        self.assertTrue(done.stdout.startswith("4 columns x 4 rows, 4 in a row\n"))
        table = rows(done.stdout)[1:]
        self.assertEqual(table[:2], [["ply", "positions", "wins"], ["0", "1", "0"]])
        self.assertEqual((table[-2][0], table[-1][:2]), ("16", ["total", "161,029"]))

    def test_the_plies_end_with_the_games(self):
        self.assertEqual(len(counts("--plies", 0)), 1)
        self.assertEqual(len(counts("--board", "2x2", "--plies", 1000)), 5)
        last = counts("--board", "2x5", "-k", 2)[-1]
        self.assertEqual((last["ply"], last["positions"]), (6, last["wins"]))

    def test_ranges_give_a_row_a_board(self):
        table = rows(run("count", "--board", "3..4x2..3").stdout)
        expected = ["3 2 4 6 116", "3 3 4 9 869", "4 2 4 8 741", "4 3 4 12 12,031"]
        self.assertEqual([" ".join(row[:5]) for row in table[1:]], expected)
        plies = counts("--board", "1x1..2", "-k", "2..3")
        self.assertEqual(
            [(ply["k"], ply["height"]) for ply in plies if ply["ply"] == 1],
            [(2, 1), (2, 2), (3, 1), (3, 2)],
        )

    def test_with_no_lines_every_order_of_moves_is_a_game(self):
        last = counts("--board", "3x5", "-k", 6, "--sequences")[-1]
        self.assertEqual(last["sequences"], math.factorial(15) // math.factorial(5) ** 3)

    def test_totals_are_the_sums_of_the_plies(self):
        for board in (["--board", "5x4"], ["--board", "1x1"], ["--board", "3x7", "-k", 3]):
            for options in ([], ["--plies", 9], ["--sequences"]):
                plies = counts(*board, *options)
                noun = "sequences" if "--sequences" in options else "positions"
                expected = {name: plies[0][name] for name in ("width", "height", "k")}
                expected[noun] = sum(ply[noun] for ply in plies)
                expected["first_wins"] = sum(ply["wins"] for ply in plies[1::2])
                expected["second_wins"] = sum(ply["wins"] for ply in plies[::2])
                self.assertEqual(counts(*board, *options, "--totals"), [expected])

    def test_counts_past_64_bits_are_exact(self):
        # On one row with no room for a line, any cells may hold the discs.
        [board] = counts("--board", "26x1", "-k", 27, "--totals")
        ways = sum(math.comb(26, n) * math.comb(n, n // 2) for n in range(27))
        self.assertEqual(board["positions"], ways)
        [board] = counts("--board", "24x3", "--totals")
        self.assertGreater(board["positions"], 2**80)
        plies = counts("--board", "24x3")
        self.assertEqual(sum(ply["positions"] for ply in plies), board["positions"])
        table = run("count", "--board", "24x3", "--totals").stdout
        self.assertIn(f" {board['positions']:,} ", table)

    def test_the_plot_has_the_positions_and_the_wins(self):
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "plies.svg")
            self.assertEqual(run("count", "--board", "4x4", "--svg", path).returncode, 0)
            words = " ".join(ElementTree.parse(path).getroot().itertext())
            for part in ("4 columns x 4 rows", "161,029", "21,404"):
                self.assertIn(part, words)
            path.write_text("kept")
            done = run("count", "--board", "4x4", "--svg", path)
            self.assertEqual((done.returncode, done.stdout, path.read_text()), (2, "", "kept"))

    def test_bad_arguments(self):
        for arguments, message in (
            (["--totals", "--svg", "plies.svg"], "--totals"),
            (["--board", "4..5x4", "--svg", "plies.svg"], "one board"),
            (["--plies", "-1"], "--plies: expected a whole number from 0"),
            (["--board", "27x6"], "26"),
            (["--memory", "64"], "--memory: expected a size"),
            (["-k", "2..20000"], "at most 10,000"),
        ):
            done = run("count", *arguments)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(message, done.stderr)


class Limits(unittest.TestCase):
    def test_running_out_of_memory_keeps_the_plies_so_far(self):
        done = run("count", "--memory", "1M", "--json")
        found = [ply["positions"] for ply in objects(done.stdout)]
        self.assertGreater(len(found), 9)
        self.assertEqual((done.returncode, found), (1, POSITIONS[: len(found)]))
        self.assertIn(f"ply {len(found)} will not fit in 1M of memory; raise --memory", done.stderr)

    def test_a_board_that_does_not_fit_leaves_the_others_to_be_counted(self):
        done = run("count", "--board", "5..6x1..4", "--memory", "256K")
        self.assertEqual(done.returncode, 1)
        table = rows(done.stdout)
        self.assertEqual((table[4][-1], table[5][4]), ("unfinished", "267"))

    def test_a_board_out_of_reach_is_told_with_one_that_fits(self):
        done = run("count", "--board", "7x9", "--totals", "--json", "--memory", "64M")
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("out of reach with 64M of memory", done.stderr)
        [smaller] = re.findall(r"(7x\d) should fit", done.stderr)
        self.assertEqual(len(counts("--board", smaller, "--totals", "--memory", "64M")), 1)

    def test_the_cap_holds(self):
        if is_sanitized():
            self.skipTest("a sanitizer's shadow of the memory would be counted too")

        def peak_megabytes(memory):
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            with subprocess.Popen([PROGRAM, "count", "--memory", memory], **quiet) as counter:
                return os.wait4(counter.pid, 0)[2].ru_maxrss / 1024

        self.assertLess(peak_megabytes("40M") - peak_megabytes("1M"), 40)

    def test_an_interrupt_keeps_the_plies_so_far(self):
        with subprocess.Popen(
            [PROGRAM, "count", "--json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        ) as counter:
            found = [json.loads(counter.stdout.readline())["positions"] for _ in POSITIONS]
            counter.send_signal(signal.SIGINT)
            self.assertEqual((counter.wait(30), found), (130, POSITIONS))
            self.assertIn("interrupted during ply", counter.stderr.read())

    def test_a_terminal_shows_progress(self):
        with pexpect.spawn(PROGRAM, ["count"], env={"TERM": "xterm"}, timeout=60) as counter:
            counter.expect(r"step \d of 2, \d+%")
            counter.sendintr()
            counter.expect(pexpect.EOF)
        self.assertEqual(counter.exitstatus, 130)


if __name__ == "__main__":
    unittest.main()
