"""connectk book: building, resuming, merging and refusing."""

import pathlib
import resource
import signal
import subprocess
import tempfile
import time
import unittest

from program import PROGRAM, objects, run

SMALL = ("--board", "5x4", "--plies", 3, "--memory", "8M")


def sealed(content):
    total = 0xCBF29CE484222325
    for byte in content:
        total = (total ^ byte) * 0x100000001B3 % 2**64
    return content + total.to_bytes(8, "little")


class Book(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.book = self.folder / "a.book"
        self.journal = self.folder / "a.book.journal"

    def book_command(self, *arguments):
        result = run("book", *arguments, "--json", cwd=self.folder)
        self.assertEqual(result.returncode, 0, result.stderr)
        return objects(result.stdout)[0]

    def assert_refused(self, reason, *arguments):
        result = run("book", *arguments, cwd=self.folder)
        self.assertEqual(result.returncode, 2, result.stderr)
        self.assertIn(reason, result.stderr)

    def test_a_book_that_cannot_fit_is_refused_before_its_positions_are_listed(self):
        # Listing them would take gigabytes.
        result = run("book", "build", "a.book", "--plies", 42, cwd=self.folder)
        self.assertEqual(result.returncode, 1)
        self.assertIn("do not fit in memory", result.stderr)
        self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, 1 << 20)

    def test_mirror_images_are_stored_once(self):
        facts = self.book_command("build", "a.book", "--board", "5x4", "--plies", 2)
        self.assertEqual((facts["positions"], facts["complete"]), (1 + 3 + 13, True))
        self.assertEqual(facts["bytes"], self.book.stat().st_size)
        facts = self.book_command("check", "a.book")
        self.assertEqual((facts["solved"], facts["faults"]), (17, []))

    def test_deepening_goes_only_below_expensive_positions(self):
        never = self.book_command("build", "a.book", *SMALL, "--deepen", 10**9)
        often = self.book_command("build", "a.book", *SMALL, "--deepen", 50, "--force")
        self.assertEqual(never["deepest"], 3)
        self.assertGreater(often["deepest"], 3)
        self.assertEqual(self.book_command("check", "a.book")["faults"], [])

    def test_merged_parts_are_the_whole(self):
        self.book_command("build", "a.book", *SMALL)
        for part in "123":
            facts = self.book_command("build", part, *SMALL, "--part", part + "/3")
            self.assertFalse(facts["complete"])
        self.assertFalse(self.book_command("merge", "13", "1", "3")["complete"])
        self.assertEqual(self.book_command("check", "13")["faults"], [])
        self.assertTrue(self.book_command("merge", "all", "2", "13")["complete"])
        self.assertEqual((self.folder / "all").read_bytes(), self.book.read_bytes())
        self.book_command("build", "other", *SMALL, "-k", 3)
        self.assert_refused("3 in a row", "merge", "mixed", "all", "other")

    def test_a_torn_or_damaged_journal_is_mended(self):
        self.book_command("build", "a.book", *SMALL)
        book, journal = self.book.read_bytes(), self.journal.read_bytes()
        damaged = journal[:100] + bytes([journal[100] ^ 1]) + journal[101:]
        for left in (b"", journal[:9], journal[:333], journal[:-1], damaged):
            self.journal.write_bytes(left)
            self.book_command("build", "a.book", *SMALL, "--force")
            self.assertEqual(self.book.read_bytes(), book)
            mended = self.journal.read_bytes()
            self.book_command("build", "a.book", *SMALL, "--force")
            self.assertEqual(self.journal.read_bytes(), mended)

    def test_a_stopped_build_keeps_its_work(self):
        command = [PROGRAM, "book", "build", self.book, "--board", "6x5", "--plies", "7"]
        kept = b""
        for stop, status in ((signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 130)):
            with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
                while process.poll() is None and not (
                    self.journal.exists() and self.journal.stat().st_size > len(kept) + 60
                ):
                    time.sleep(0.002)
                process.send_signal(stop)
            self.assertEqual(process.returncode, status)
            self.assertFalse(self.book.exists())
            self.assertTrue(self.journal.read_bytes().startswith(kept))
            kept = self.journal.read_bytes()

    def test_nothing_is_overwritten_by_accident(self):
        self.book_command("build", "a.book", *SMALL)
        before = self.book.read_bytes(), self.journal.read_bytes()
        self.assert_refused("--force", "build", "a.book", *SMALL)
        self.assert_refused("--force", "merge", "a.book", "a.book")
        self.assert_refused("not the journal", "build", "a.book", *SMALL, "-k", 3, "--force")
        self.assertEqual((self.book.read_bytes(), self.journal.read_bytes()), before)

    def test_damaged_and_foreign_files_are_refused(self):
        self.book_command("build", "a.book", *SMALL)
        good = self.book.read_bytes()
        self.assert_refused("5 columns x 4 rows", "check", "a.book", "--board", "4x5")
        for reason, content in (
            ("not a book", b""),
            ("not a book", self.journal.read_bytes()),
            ("version 2", good[:14] + b"\2" + good[15:]),
            ("board is impossible", good[:16] + b"\0" + good[17:]),
            ("within its header", good[:20]),
            ("cut short", good[:-1]),
            ("after its end", good + b"\n"),
            ("checksum", good[:50] + bytes([good[50] ^ 1]) + good[51:]),
        ):
            self.book.write_bytes(content)
            self.assert_refused(reason, "check", "a.book")

    def test_a_good_checksum_does_not_excuse_a_bad_layout(self):
        self.book_command("build", "a.book", *SMALL)
        good = self.book.read_bytes()[:-8]
        for reason, offset, value in (
            ("deeper than its board", 22, 21),
            ("group is impossible", 43, 5),
            ("out of order", 56, 1),
            ("groups overlap", 48, 0),
            ("groups overlap", 55, 1),
            ("score is impossible", len(good) - 1, 21),
        ):
            self.book.write_bytes(sealed(good[:offset] + bytes([value]) + good[offset + 1 :]))
            self.assert_refused(reason, "check", "a.book")

    def test_bad_arguments_are_explained(self):
        self.assert_refused("did you mean 'build'", "biuld", "a.book")
        self.assert_refused("--plies", "build", "a.book")
        self.assert_refused("--part", "build", "a.book", *SMALL, "--part", "3/2")
        self.assert_refused("takes no --plies", "check", "a.book", "--plies", 2)
        self.assert_refused("No such file", "check", "a.book")
        self.assert_refused("no book is built in", "check", "--board", "5x4")


if __name__ == "__main__":
    unittest.main()
