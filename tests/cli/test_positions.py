"""Lists of positions as people have them, from files and through pipes."""

import csv
import fcntl
import random
import subprocess
import termios
import time
import unittest

from program import PROGRAM, ROOT, run

CASES = ROOT / "tests/data/cases/positions"
QUICK = ("--time-limit", "1ms", "--threads", "1", "--memory", "1M")
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
GRID = "0000000\n" * 4 + "0002200\n0001100\n"


def board_of(position, width, height):
    """The rows from the top, for moves or a FEN."""
    if "/" in position:
        return "".join("." * int(mark) if mark.isdigit() else mark for mark in position).split("/")
    columns = [""] * width
    for ply, move in enumerate(position):
        columns[int(move) - 1] += "ry"[ply % 2]
    return ["".join(row) for row in zip(*(column.ljust(height, ".") for column in columns))][::-1]


class Positions(unittest.TestCase):
    def test_each_case_has_the_result_in_its_index(self):
        with open(CASES / "INDEX.tsv", encoding="utf-8") as index:
            cases = list(csv.DictReader(index, delimiter="\t"))
        for case in cases:
            with self.subTest(case["file"]):
                done = run("solve", *QUICK, "--file", CASES / case["file"], *case["flags"].split())
                verdict, *expected = case["expected"].split()
                message = done.stderr.replace(str(CASES / case["file"]), "")
                self.assertEqual(done.returncode == 2, verdict == "refused", message)
                self.assertEqual(done.stdout == "", verdict == "refused")
                if verdict in ("refused", "note"):
                    self.assertRegex(message, expected[0])
                    continue
                size = (9, 7) if "9x7" in case["flags"] else (7, 6)
                found = [board_of(line.split()[0], *size) for line in done.stdout.splitlines()]
                self.assertEqual(found, [board_of(moves, *size) for moves in expected])

    def test_bytes_cut_into_any_pieces_give_the_same_result(self):
        text = (
            f"Débuts\r\n4455\r\n1 2 3 4 5 6 7\n{GRID}Player 2 to move\n1212121\n\n{GRID}\n448\n"
            '{"position":\n "44553"}\n[4, 4,\n 5, 5]\n'
        )
        whole = run("solve", stdin=text)
        self.assertEqual(len(whole.stdout.splitlines()), 6, whole.stderr)
        chance = random.Random(1)
        for longest in (1, 7, 40):
            with subprocess.Popen([PROGRAM, "solve"], **PIPES, bufsize=0) as solver:
                rest = text.encode()
                while rest:
                    rest = rest[solver.stdin.write(rest[: chance.randint(1, longest)]) :]
                    while any(fcntl.ioctl(solver.stdin, termios.FIONREAD, bytes(4))):
                        self.assertIsNone(solver.poll())
                        time.sleep(0.001)
                output = [part.decode() for part in solver.communicate()]
            self.assertEqual(output, [whole.stdout, whole.stderr])

    def test_one_position_through_an_open_pipe_is_answered(self):
        cells = [int(cell) for cell in GRID if cell != "\n"]
        with subprocess.Popen([PROGRAM, "solve", *QUICK], **PIPES, text=True) as solver:
            for text, position in (
                ("1212121", "1212121"),
                ("1234567", "1234567"),
                ("[1, 2, 1, 2, 1, 2, 1]", "1212121"),
                ('{\n"position": "4455"\n}', "4455"),
                (str(cells), "7/7/7/7/3yy2/3rr2"),
                (GRID, "7/7/7/7/3yy2/3rr2"),
                (GRID.rstrip(), "7/7/7/7/3yy2/3rr2"),
                (GRID + "Player 2 to move", "7/7/7/7/3rr2/3yy2"),
            ):
                print(text, file=solver.stdin, flush=True)
                self.assertEqual(solver.stdout.readline().split()[0], position)

    def test_a_format_reads_a_log_as_one_game(self):
        log = "4\n4\n5\n5\n"
        self.assertIn("--format log", run("solve", *QUICK, stdin=log).stderr)
        self.assertEqual(run("solve", "--format", "log", stdin=log).stdout, "4455 18\n")
        graded = run("grade", "greedy", "--file", "-", "--format", "log", stdin="1\n2\n" * 3)
        self.assertIn("1 position", graded.stdout)
        self.assertEqual(run("grade", "greedy", "--format", "log").returncode, 2)
        self.assertIn("did you mean 'board'", run("solve", "--format", "bord", "4").stderr)

    def test_weak_answers_pass_the_check(self):
        for more in ((), ("--each-move",)):
            answers = run("solve", "--weak", "--json", *more, "44536").stdout
            self.assertEqual(run("solve", "--check", stdin=answers).returncode, 0)
            plain = run("solve", "--weak", *more, "44536").stdout
            self.assertIn("--weak", run("solve", "--check", stdin=plain).stdout)
        self.assertNotIn("--weak", run("solve", "--check", stdin="44536 -1\n44536 3").stdout)


if __name__ == "__main__":
    unittest.main()
