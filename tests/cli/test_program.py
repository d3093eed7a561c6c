"""What every command shares: help, the version, and how bad arguments are refused."""

import os
import subprocess
import unittest

from program import PROGRAM, run


def commands():
    listing = run("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    return [line.split()[0] for line in listing.splitlines()]


class Help(unittest.TestCase):
    def test_every_way_to_ask_gives_the_same_help(self):
        expected = run("--help").stdout
        self.assertIn("Usage: connectk COMMAND", expected)
        for words in ([], ["-h"], ["--help"], ["help"], ["help", "help"], ["help", "--help"]):
            result = run(*words)
            self.assertEqual((result.returncode, result.stdout, result.stderr), (0, expected, ""))

    def test_each_command_has_help_that_fits_a_terminal(self):
        self.assertIn("lines", commands())
        for command in commands():
            with self.subTest(command):
                result = run(command, "--help")
                self.assertEqual((result.returncode, result.stderr), (0, ""))
                self.assertIn(f"Usage: connectk {command} ", result.stdout)
                self.assertIn(f"Examples:\n  connectk {command}", result.stdout)
                self.assertEqual(run("help", command).stdout, result.stdout)
                self.assertEqual(run("--help", command).stdout, result.stdout)
                prose = result.stdout.split("Examples:")[0]
                self.assertLessEqual(max(map(len, prose.splitlines())), 80)

    def test_summaries_are_written_alike(self):
        for command in commands():
            self.assertRegex(run("--help").stdout, rf"\n  {command} +[a-z]")

    def test_help_comes_before_any_complaint(self):
        self.assertEqual(run("lines", "--nonsense", "-h").stdout, run("help", "lines").stdout)

    def test_version(self):
        result = run("--version")
        self.assertEqual(result.returncode, 0)
        self.assertRegex(result.stdout, r"\Aconnectk \d+\.\d+\.\d+\n\Z")


class BadArguments(unittest.TestCase):
    def refused(self, words, message):
        with self.subTest(words):
            result = run(*words)
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            self.assertRegex(result.stderr, r"\Aconnectk: [^\n]*\n\Z")
            self.assertIn(message, result.stderr)

    def test_unknown_command(self):
        self.refused(["lnes"], "unknown command 'lnes'; did you mean 'lines'?")
        self.refused(["help", "lnes"], "did you mean 'lines'?")
        self.refused([""], "unknown command ''")
        self.refused(["frobnicate"], "unknown command 'frobnicate'; the choices are: play, ")
        self.refused(["--board", "7x6", "lines"], "a command must come before '--board'")

    def test_unknown_option(self):
        for command in commands():
            self.refused([command, "--nonsense"], "unknown option '--nonsense'; see ")
        self.refused(["solve", "-x"], "unknown option '-x'; see ")
        self.refused(["lines", "--bord=7x6"], "did you mean --board?")
        self.refused(["lines", "--ver"], "did you mean --verify?")
        self.refused(["lines", "-board", "7x6"], "did you mean --board?")
        self.refused(["lines", "--k", "4"], "did you mean -k?")
        self.refused(["lines", "-K", "4"], "did you mean -k?")

    def test_stray_arguments(self):
        self.refused(["lines", "7x6"], "unexpected argument '7x6'")
        self.refused(["lines", "--verify", "yes"], "unexpected argument 'yes'")
        self.refused(["lines", ""], "unexpected argument ''")
        self.refused(["lines", "-"], "unexpected argument '-'")
        self.refused(["lines", "--", "--json"], "unexpected argument '--json'")
        self.refused(["lines", "--", "--help"], "unexpected argument '--help'")
        self.refused(["--version", "now"], "unexpected argument 'now'")
        self.refused(["help", "lines", "now"], "unexpected argument 'now'")

    def test_missing_and_needless_values(self):
        self.refused(["lines", "--board"], "'--board'")
        self.refused(["lines", "--board="], "'--board'")
        self.refused(["lines", "-k"], "'-k'")
        self.refused(["lines", "--board", "--json"], "--board")
        self.refused(["lines", "--svg", "--nonsense"], "--svg needs a value")
        self.refused(["lines", "--json=yes"], "'--json' does not take")

    def test_repeated_option(self):
        self.refused(["lines", "-k", "3", "-k", "5"], "-k is given twice")
        self.refused(["lines", "--json", "--json"], "--json is given twice")

    def test_negative_numbers_do_not_wrap_round(self):
        self.refused(["lines", "-k", "-1"], "-k: expected a whole number from 2")
        self.refused(["lines", "-k", "4294967300"], "-k: expected a whole number from 2")

    def test_control_characters_are_not_echoed(self):
        for words in (["\x1b[2J"], ["lines", "--\x1b[2J"], ["lines", "--board", "\x1b[2J"]):
            self.refused(words, r"\x1b[2J")

    def test_a_value_may_be_joined_to_its_option(self):
        expected = run("lines", "--board", "6x5", "-k", "5").stdout
        self.assertIn("6 columns x 5 rows, 5 in a row", expected)
        for k in ("-k5", "-k=5"):
            self.assertEqual(run("lines", "--board=6x5", k).stdout, expected)


class Output(unittest.TestCase):
    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_disk_is_a_failure(self):
        with open("/dev/full", "wb") as full:
            result = subprocess.run(
                [PROGRAM, "--version"], stdout=full, stderr=subprocess.PIPE, text=True, check=False
            )
        self.assertEqual(result.returncode, 1)
        self.assertIn("cannot write to standard output", result.stderr)


if __name__ == "__main__":
    unittest.main()
