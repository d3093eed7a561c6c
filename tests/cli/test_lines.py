"""connectk lines, against a brute force and against Python's unbounded integers."""

import collections
import itertools
import os
import pathlib
import re
import tempfile
import unittest
from xml.etree import ElementTree

import pexpect

from program import PROGRAM, objects, run

STEPS = {"horizontal": (1, 0), "vertical": (0, 1), "diagonal": (1, 1), "antidiagonal": (1, -1)}
SVG = "{http://www.w3.org/2000/svg}"
BILLION = 10**9


def brute_force(width, height, k):
    cells = set(itertools.product(range(1, width + 1), range(1, height + 1)))
    lines = [
        (name, [(column + n * right, row + n * up) for n in range(k)])
        for name, (right, up) in STEPS.items()
        for column, row in sorted(cells)
    ]
    return [(name, line) for name, line in lines if cells.issuperset(line)]


class LinesTest(unittest.TestCase):
    def output(self, *arguments):
        result = run("lines", *arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def prose(self, *arguments):
        return " ".join(self.output(*arguments).split())

    def refused(self, arguments, message):
        result = run("lines", *arguments)
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        self.assertIn(message, result.stderr)


class Counts(LinesTest):
    def test_the_working_for_connect_four(self):
        text = self.prose()
        self.assertIn("7 columns x 6 rows, 4 in a row: 69 winning lines", text)
        self.assertIn("- horizontal (7 - 3) * 6 24 | vertical 7 * (6 - 3) 21", text)
        self.assertIn("4wh - 9w - 9h + 18 = 4*7*6 - 9*7 - 9*6 + 18 = 168 - 63 - 54 + 18 = 69", text)
        self.assertNotIn("true count", text)

    def test_other_boards(self):
        self.assertRegex(self.prose("--board", "5x4"), r"4wh - 9w - 9h \+ 18 = .* = 17$")
        self.assertRegex(self.prose("--board", "6×5", "-k", 5), r"4wh - 12w - 12h \+ 32 .* = 20$")

    def test_json_agrees_with_a_brute_force(self):
        options = ("--json", "--verify", "--list", "--cells")
        boards = objects(self.output("--board", "1..7x1..6", "-k", "2..8", *options))
        self.assertEqual(len({(b["width"], b["height"], b["k"]) for b in boards}), 7 * 6 * 7)
        for board in boards:
            width, height = board["width"], board["height"]
            lines = brute_force(width, height, board["k"])
            self.assertEqual((board["total"], board["enumerated"]), (len(lines), len(lines)))
            for direction in STEPS:
                self.assertEqual(board[direction], sum(name == direction for name, _ in lines))
            self.assertEqual(
                [(x["direction"], tuple(x["first"]), tuple(x["last"])) for x in board["lines"]],
                [(name, line[0], line[-1]) for name, line in lines],
            )
            heat = collections.Counter(cell for _, line in lines for cell in line)
            rows = [[heat[c, r] for c in range(1, width + 1)] for r in range(height, 0, -1)]
            self.assertEqual(board["cells"], rows)

    def test_the_largest_numbers_are_exact(self):
        sides = (1, BILLION - 1, BILLION)
        for w, h, k in itertools.product(sides, sides, (2, BILLION)):
            [board] = objects(self.output("--board", f"{w}x{h}", "-k", k, "--json"))
            across, up = max(0, w - k + 1), max(0, h - k + 1)
            self.assertEqual(board["total"], across * h + w * up + 2 * across * up)
            polynomial = 4 * w * h - 3 * (k - 1) * (w + h) + 2 * (k - 1) ** 2
            self.assertEqual(board["polynomial"], polynomial)
        self.assertIn("3,999,999,982,000,000,018", self.output("--board", f"{BILLION}x{BILLION}"))

    def test_a_short_side_is_explained(self):
        text = self.prose("--board", "2x6")
        self.assertIn(": 6 winning lines", text)
        self.assertIn("The true count is 6, not -6.", text)
        self.assertIn("The width is shorter", text)
        self.assertNotIn("The height is shorter", text)
        self.assertIn("only by coincidence", self.prose("--board", "2x2", "-k", 5))
        self.assertNotIn("shorter", self.prose("--board", "3x3"))

    def test_a_range_is_a_table_that_marks_where_the_polynomial_fails(self):
        text = self.prose("--board", "2..5x4..5", "--verify")
        self.assertIn("height \\ width 2 3 4 5 4 2* 3 10 17 5 4* 6 17 28 * The true count", text)
        self.assertIn("Verified: enumeration finds 87 lines on 8 boards", text)
        self.assertEqual(self.prose("--board", "4..8x4..6", "-k", "3..5").count("height \\"), 3)

    def test_verify_goes_beyond_playable_boards(self):
        self.assertIn("finds 3,982,018 lines", self.output("--board", "1000x1000", "--verify"))

    def test_list_and_cells_as_text(self):
        text = self.output("--list", "--cells")
        listed = re.findall(r"^ +\d+  (\w+) +(\(.*)$", text, re.MULTILINE)
        expected = [
            (name, " ".join(f"({c},{r})" for c, r in line)) for name, line in brute_force(7, 6, 4)
        ]
        self.assertEqual(listed, expected)
        self.assertIn("the most is 13", text)
        self.assertIn("   5   8  11  13  11   8   5\n", text)
        self.assertIn("(2,1) to (21,1)", self.output("--board", "21x1", "-k", 20, "--list"))

    def test_limits_are_stated(self):
        everything = f"1..{BILLION}"
        self.refused(["--board", f"{BILLION + 1}x1"], "1 to 1,000,000,000")
        self.refused(["-k", 1], "from 2 to")
        self.refused(["--board", f"{everything}x{everything}", "-k", f"2..{BILLION}"], "1,000,000")
        self.refused(["--board", "1..1000x1..1001", "--json"], "at most 1,000,000 boards")
        self.refused(["--board", f"{BILLION}x{BILLION}", "--verify"], "1,000,000,000 cells")
        self.refused(["--board", "1..300x1..300", "--verify"], "cells over the whole range")
        for option in ("--list", "--cells"):
            self.refused(["--board", "500x501", option], f"{option} takes at most 250,000 cells")
        self.assertIn("the most is 1:", self.output("--board", "250000x1", "-k", 250000, "--cells"))

    def test_colour_needs_a_terminal_and_consent(self):
        def on_terminal(no_color):
            settings = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
            return pexpect.run(f"'{PROGRAM}' lines --cells", env=settings, encoding="utf-8")

        plain = self.output("--cells").replace("\n", "\r\n")
        self.assertEqual(on_terminal("1"), plain)
        coloured = on_terminal("")
        self.assertNotEqual(coloured, plain)
        self.assertEqual(re.sub("\x1b\\[\\d+m", "", coloured), plain)


class Drawing(LinesTest):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = pathlib.Path(folder.name) / "lines.svg"

    def test_every_line_is_drawn_apart_and_on_the_page(self):
        for width, height, k in ((7, 6, 4), (1, 1, 2), (2, 9, 4), (40, 3, 2), (20, 20, 9)):
            self.output("--board", f"{width}x{height}", "-k", k, "--svg", self.path)
            page = ElementTree.parse(self.path).getroot()
            lines = brute_force(width, height, k)
            self.assertEqual(
                [group.get("class") for group in page.iter(SVG + "g")], [name for name, _ in lines]
            )
            ends = {(float(c.get("cx")), float(c.get("cy"))) for c in page.iter(SVG + "circle")}
            self.assertEqual(len(ends), 2 * len(lines))
            for x, y in ends:
                self.assertTrue(0 < x < float(page.get("width")))
                self.assertTrue(0 < y < float(page.get("height")))

    def test_the_page_has_the_working_and_the_heat_map(self):
        [board] = objects(self.output("--svg", self.path, "--json"))
        self.assertEqual(board["total"], 69)
        words = "|".join(text.text for text in ElementTree.parse(self.path).iter(SVG + "text"))
        for part in ("24 + 21 + 12 + 12 = 69", "4wh − 9w − 9h + 18", "|5|8|11|13|11|8|5|"):
            self.assertIn(part, words)

    def test_a_refusal_leaves_the_file_alone(self):
        self.path.write_text("kept")
        self.refused(["--svg", self.path, "--board", "41x6"], "at most 40")
        self.refused(["--svg", self.path, "-k", "3..4"], "one board")
        self.assertEqual(self.path.read_text(), "kept")

    def test_only_a_drawing_or_an_empty_file_is_replaced(self):
        for text in ("kept", "<?xml version='1.0'?><notes/>", "Write <svg> first."):
            self.path.write_text(text)
            self.refused(["--svg", self.path], "is not an SVG file")
            self.assertEqual(self.path.read_text(), text)
        for text in ("", "\ufeff\n<svg/>"):
            self.path.write_text(text, encoding="utf-8")
            self.output("--svg", self.path)
            self.assertEqual(ElementTree.parse(self.path).getroot().tag, SVG + "svg")

    def test_a_file_that_cannot_be_written(self):
        self.refused(["--svg", self.path / "lines.svg"], "No such file or directory")
        self.refused(["--svg", self.path.parent], "Is a directory")


def lines_in(sides, k, wrapped):
    """The sets of k cells at equal steps, where the first `wrapped` sides close into rings."""
    cells = set(itertools.product(*(range(side) for side in sides)))
    lines = set()
    for cell, step in itertools.product(cells, itertools.product((-1, 0, 1), repeat=len(sides))):
        line = frozenset(
            tuple(
                (at + n * by) % side if axis < wrapped else at + n * by
                for axis, (at, by, side) in enumerate(zip(cell, step, sides))
            )
            for n in range(k)
        )
        if len(line) == k and line <= cells:
            lines.add(line)
    return lines


class OtherSpaces(LinesTest):
    def test_the_known_counts(self):
        for arguments, total in (
            (["--wrap", "columns"], 105),
            (["--wrap", "both"], 168),
            (["--board", "4x4x4"], 76),
            (["--board", "3x3x3x3x3", "-k", 3], (5**5 - 3**5) // 2),
        ):
            [board] = objects(self.output(*arguments, "--verify", "--json"))
            self.assertEqual((board["total"], board["enumerated"]), (total, total))
            self.assertIn(f": {total:,} winning lines", self.output(*arguments))

    def test_the_listed_lines_are_those_of_a_brute_force(self):
        for wrap, sides in (("columns", "1..5x1..5"), ("both", "1..5x1..5"), ("none", "1..3x2x4")):
            options = ["--board", sides, "-k", "2..5", "--wrap", wrap, "--list", "--json"]
            for board in objects(self.output(*options)):
                sizes = board.get("sides") or [board["width"], board["height"]]
                expected = lines_in(sizes, board["k"], ["none", "columns", "both"].index(wrap))
                listed = {
                    frozenset(tuple(at - 1 for at in cell) for cell in line["cells"])
                    for line in board["lines"]
                }
                self.assertEqual((listed, board["total"]), (expected, len(expected)), board)

    def test_the_largest_box_is_exact(self):
        [board] = objects(self.output("--board", "x".join([str(BILLION)] * 8), "--json"))
        self.assertEqual(board["total"], ((3 * BILLION - 6) ** 8 - BILLION**8) // 2)

    def test_refusals(self):
        self.refused(["--board", "x".join("2" * 9)], "at most 8 sides")
        self.refused(["--board", "4x4x4", "--wrap", "both"], "two sides")
        self.refused(["--wrap", "rows"], "columns")
        self.refused(["--wrap", "both", "--cells"], "flat board")
        self.refused(["--board", "999x999x999", "--verify"], "at most")

    def test_no_game_is_played_on_them(self):
        for command in (["play", "--terminal"], ["solve", "start"], ["count"]):
            for board in (["--board", "4x4x4"], ["--wrap", "both"]):
                done = run(*command, *board)
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertIn("flat", done.stderr)


if __name__ == "__main__":
    unittest.main()
