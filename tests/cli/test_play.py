"""connectk play, on a real terminal and through pipes."""

import os
import pathlib
import random
import re
import signal
import subprocess
import tempfile
import termios
import time
import unittest

import pexpect
import pyte

from program import PROGRAM, run

PATIENCE = 30
LEFT, RIGHT, DOWN = "\x1bOD", "\x1bOC", "\x1bOB"
LEAVE_FULL_SCREEN = b"\x1b[?1049l"


class Xterm(pyte.Screen):
    """Adds the sequence that repeats a character, which pyte lacks."""

    last = " "

    def draw(self, data):
        self.last = data[-1]
        super().draw(data)

    def repeat(self, count=1):
        self.draw(self.last * count)


class XtermStream(pyte.ByteStream):
    csi = {**pyte.ByteStream.csi, "b": "repeat"}
    events = pyte.ByteStream.events | {"repeat"}


class Terminal:
    def __init__(self, *arguments, size=(24, 80), **variables):
        environment = {
            name: value
            for name, value in os.environ.items()
            if name not in ("NO_COLOR", "LINES", "COLUMNS")
        }
        environment |= {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", **variables}
        self.child = pexpect.spawn(
            PROGRAM,
            ["play", "--terminal", "--seed", "1", *arguments],
            env=environment,
            dimensions=size,
        )
        self.child.delaybeforesend = None
        self.screen = Xterm(size[1], size[0])
        self.stream = XtermStream(self.screen)
        self.received = b""

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def read(self):
        """Whether anything came."""
        try:
            data = self.child.read_nonblocking(65536, 0.05)
        except pexpect.TIMEOUT:
            return False
        self.received += data
        self.stream.feed(data)
        return True

    def see(self, *texts):
        """Waits until the screen is still and shows one of the texts."""
        deadline = time.monotonic() + PATIENCE
        while self.read() or not any(text in self.text for text in texts):
            if time.monotonic() > deadline:
                raise AssertionError(f"none of {texts} in\n{self.text}")

    def type(self, keys, then):
        self.child.send(keys)
        self.see(then)

    def find(self, text):
        for y, line in enumerate(self.screen.display):
            if text in line:
                return line.index(text), y
        raise AssertionError(f"no {text!r} in\n{self.text}")

    def click(self, x, y, then):
        place = f"\x1b[<0;{x + 1};{y + 1}"
        self.type(f"{place}M{place}m", then)

    def resize(self, rows, columns, then):
        self.screen.resize(rows, columns)
        self.screen.erase_in_display(2)
        self.child.setwinsize(rows, columns)
        self.see(then)

    def checkers(self, symbols="●○"):
        """The checkers under the players' names, from left to right and downwards."""
        top = self.find("  vs  ")[1] + 1
        return "".join(
            line[x]
            for x in range(self.screen.columns)
            for line in self.screen.display[top:]
            if line[x] in symbols
        )

    def finish(self):
        """The exit status, and what was printed once the terminal was restored."""
        self.child.expect(pexpect.EOF, timeout=PATIENCE)
        modes = termios.tcgetattr(self.child.child_fd)
        assert modes[3] & termios.ECHO and modes[3] & termios.ICANON
        assert modes[6][termios.VQUIT] == b"\x1c"
        self.child.wait()
        _, restored, after = (self.received + self.child.before).rpartition(LEAVE_FULL_SCREEN)
        assert restored
        return self.child.exitstatus, after.decode()


class FullScreenTest(unittest.TestCase):
    def start(self, *arguments, **options):
        terminal = Terminal(*arguments, **options)
        self.addCleanup(terminal.child.close, force=True)
        return terminal

    def at_menu(self, *arguments, name="Ada", **options):
        terminal = self.start(*arguments, **options)
        terminal.see("What is your name?")
        terminal.type(name + "\r", "here are the rules")
        terminal.type("\r", "who is your opponent?")
        return terminal

    def two_people(self, *arguments, **options):
        terminal = self.at_menu(*arguments, **options)
        terminal.type("2Bo\r1", "it is your move")
        return terminal

    def test_a_win_a_tie_and_the_tally(self):
        terminal = self.two_people("--board", "3x1", "-k", "2")
        terminal.type("132", "Ada, you win with 2 in a row!")
        self.assertEqual(terminal.text.count("[●]"), 2)
        terminal.type("y", "Ada, who is your opponent?")
        terminal.type("2Cy\r2", "Cy, it is your move with red")
        terminal.type("123", "Cy and Ada, the board is full: it is a tie.")
        terminal.child.send("n")
        status, tally = terminal.finish()
        self.assertEqual(status, 0)
        self.assertIn("Ada, you won 1 out of 2 games (1 tie).", tally)
        self.assertIn("Bo, you won 0 out of 1 game.", tally)

    def test_only_the_new_checker_is_sent(self):
        for variables in ({}, {"NO_COLOR": "1"}):
            terminal = self.two_people(**variables)
            terminal.type("1234576", "Ada played column 6")
            terminal.received = b""
            terminal.type("4", "Bo played column 4")
            sent = terminal.received.decode()
            self.assertNotIn("●", sent)
            # Once for each of the five cells that it falls through or into.
            self.assertIn(sent.count("○"), range(1, 6))
            self.assertLessEqual(sent.count("·") + sent.count("▄▄▄"), 9)
            self.assertNotIn("\x1b[2J", sent)
            self.assertEqual(terminal.checkers(), "●○●○○●●○")

    def test_mouse_and_arrows(self):
        terminal = self.at_menu()
        terminal.click(*terminal.find("Another person"), "who is playing with you?")
        terminal.type("Bo\r" + DOWN + "\r", "Bo, it is your move")
        x, floor = terminal.find("6      7")
        terminal.click(x, 1, "Bo played column 6")
        terminal.click(x + 7, floor, "Ada played column 7")
        terminal.type(RIGHT + "\r", "Bo played column 1")
        terminal.type(LEFT + "\x1b[D ", "Ada played column 6")
        terminal.click(*terminal.find("undo"), "Ada, the move is taken back")
        self.assertEqual(terminal.checkers(), "●●○")
        terminal.type("r", "Bo, the move is played again")

    def test_enter_after_a_number_is_no_second_move(self):
        terminal = self.two_people()
        terminal.type("4\r5\r6", "played column 6")
        self.assertEqual(terminal.checkers(), "●○●")

    def test_columns_above_nine_and_illegal_moves(self):
        terminal = self.two_people("--board", "12x1")
        terminal.type("12\r", "Ada played column 12")
        terminal.type("12\r", "Bo, column 12 is full")
        terminal.type("13\r", "Bo, choose a column from 1 to 12")
        terminal.type("1\r", "Bo played column 1.")
        self.assertEqual(terminal.checkers(), "○●")

    def test_the_computer_opens_and_undo_takes_back_both_moves(self):
        terminal = self.at_menu()
        terminal.type("112", "The computer played column")
        terminal.type("u", "Ada, there is no move to take back")
        terminal.type("4", "The computer played column")
        self.assertEqual(len(terminal.checkers()), 3)
        terminal.type("u", "taken back")
        self.assertEqual(terminal.checkers(), "●")

    def test_the_hint_moves_the_pointer(self):
        terminal = self.two_people()
        terminal.type("171716h", "Ada, try column 1: a win in 1")
        terminal.type("\r", "Ada, you win")

    def test_the_hint_is_proven_far_ahead(self):
        terminal = self.two_people("--board", "5x4", "-k", "3")
        terminal.type("h", "with best play")
        self.assertRegex(terminal.text, r"Ada, try column \d: a win in 5")

    def test_the_values_stand_under_their_columns(self):
        terminal = self.two_people()
        terminal.type("4455", "Ada, it is your move")
        terminal.type("v", "+2")
        x, y = terminal.find("+2")
        self.assertIn("3", terminal.screen.display[y - 1][x : x + 2])
        terminal.type("3", "-1")
        self.assertNotIn("+2", terminal.text)

    def test_all_the_levels_fit_the_window(self):
        terminal = self.at_menu()
        terminal.type("1", "how well should the computer play?")
        for line in ("1 Random", "9 Champion", "perfect on the standard board"):
            self.assertIn(line, terminal.text)

    def test_without_colour_or_unicode(self):
        terminal = self.two_people(name="Zoë", NO_COLOR="1", LC_ALL="C")
        terminal.type("1212121", "Zo?, you win")
        self.assertEqual(terminal.checkers("XO"), "XXXXOOO")
        self.assertEqual(terminal.text.count("[X]"), 4)
        self.assertTrue(terminal.received.isascii())
        self.assertNotRegex(terminal.received, rb"\x1b\[([34][0-8]|[34]8;[\d;]+)m")

    def test_names_stay_text(self):
        terminal = self.two_people(name="名前é\x7f\x1b[31m\x07 %s{}<b>")
        terminal.see("名前 %s{}<b>, it is your move")
        terminal = self.two_people(name="é" * 30)
        terminal.see(" " + "é" * 24 + ", it is your move")
        terminal = self.two_people(name=" " + "é" * 23 + "名前\x7f\x7f前")
        terminal.see(" " + "é" * 22 + "前, it is your move")

    def test_resizing_keeps_the_game(self):
        terminal = self.two_people()
        terminal.type("45", "Bo played column 5")
        terminal.resize(8, 70, "Ada, the window is too small")
        terminal.resize(14, 44, "Bo played column 5")
        self.assertEqual(terminal.checkers(), "●○")
        terminal.resize(1, 1, "A")
        terminal.resize(40, 120, "Bo played column 5")
        self.assertEqual(terminal.checkers(), "●○")

    def test_a_board_too_tall_for_the_window(self):
        terminal = self.at_menu("--board", "7x26")
        terminal.type("111", "40 wide and 32 high")
        terminal.child.send("q")
        self.assertEqual(terminal.finish()[0], 0)

    def test_every_way_out_restores_the_terminal_and_prints_the_tally(self):
        ways = [
            (lambda child: child.sendeof(), 0),
            (lambda child: child.sendintr(), 130),
            (lambda child: child.kill(signal.SIGHUP), 130),
            (lambda child: child.kill(signal.SIGTERM), 130),
        ]
        for leave, expected in ways:
            terminal = self.two_people()
            terminal.type("1212121", "you win")
            terminal.child.send("y192")
            # On a busy machine the thinking can be over before it is seen.
            terminal.see("the computer is thinking", "The computer played")
            leave(terminal.child)
            status, tally = terminal.finish()
            self.assertEqual(status, expected)
            self.assertIn("Ada, you won 1 out of 1 game.", tally)

    def test_a_closed_terminal_ends_the_game_even_under_nohup(self):
        earlier = signal.signal(signal.SIGHUP, signal.SIG_IGN)
        self.addCleanup(signal.signal, signal.SIGHUP, earlier)
        terminal = self.two_people()
        terminal.child.ptyproc.fileobj.close()
        deadline = time.monotonic() + PATIENCE
        while terminal.child.isalive():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)
        self.assertIsNone(terminal.child.signalstatus)

    def test_nothing_typed_crashes_it(self):
        harmless = sorted(set(range(256)) - set(b"\x03\x04\x1aqQnNhH"))
        keys = bytes(random.Random(1).choices(harmless, k=1500))
        terminal = self.start(TERM="xterm")
        terminal.see("What is your name?")
        terminal.child.send(keys + b"  \x04")
        status, tally = terminal.finish()
        self.assertEqual(status, 0)
        self.assertIn(", you won", tally)

    def test_a_terminal_without_a_cursor_gets_plain_prompts(self):
        for kind in ("dumb", "no-such-terminal"):
            terminal = self.start(TERM=kind)
            terminal.see("What is your name?")
            terminal.type("Ada\r", "2. Another person")
            self.assertNotIn(b"\x1b", terminal.received)


class PipeTest(unittest.TestCase):
    def play(self, answers, *arguments):
        result = run("play", "--terminal", *arguments, stdin="\n".join(answers))
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertNotIn("\x1b", result.stdout)
        return result.stdout

    def test_a_whole_session_names_the_player_in_every_message(self):
        first = ["person", "ada", "Bo", "1", "undo", "0", "x", *"121212", "hint", "1"]
        second = ["what", "y", "9", "computer", "random", "1", "4", "u", "r", "q"]
        text = self.play(["Ada", *first, *second])
        self.assertIn("Ada, that name is yours", text)
        self.assertIn("Ada, try column 1: a win in 1", text)
        self.assertIn("|[X] O  .", text)
        self.assertIn("Ada, you won 1 out of 1 game.\nBo, you won 0 out of 1", text)
        for line in text.splitlines()[1:]:
            if re.match(r"\w", line):
                self.assertRegex(line, "Ada|Bo")

    def test_values_and_a_review_that_leads_back_to_the_turning_point(self):
        moves = [*"12121", "values", "values", "7", "1", "review", "2", "1", "quit"]
        text = self.play(["Ada", "person", "Bo", "1", *moves])
        self.assertRegex(text, r"\n +2  loss in 1\n")
        self.assertIn("Move 6, Bo: ", text)
        self.assertIn("played 7", text)
        retried = text.split("what now?")[1]
        self.assertIn("| X  O  .  .  .  .  . |\n+", retried)
        self.assertIn("Bo, it is your move", retried)

    def test_a_bot_plays_from_a_position_and_its_crash_keeps_the_game(self):
        with tempfile.TemporaryDirectory() as folder:
            bot = pathlib.Path(folder, "shy.py")
            bot.write_text("def act(obs, conf):\n    return 1 // (obs.board[-1] == 0)\n")
            answers = ["Ada", "1", "7", "undo", "6", "quit"]
            text = self.play(answers, "--opponent", bot, "--from", "4453")
        before, after = text.split("ZeroDivisionError", 1)
        self.assertIn("shy.py could not move. The game is kept.", before)
        self.assertIn("| .  O  O  X  X  X  . |", after)

    def test_a_bad_opponent_or_start_is_refused_before_the_game(self):
        for words, *arguments in [
            ("nobody.py", "--opponent", "nobody.py"),
            ("is over", "--from", "1212121"),
            ("full", "--from", "1111111"),
            ("--opponent", "--move-time", "1s"),
        ]:
            result = run("play", "--terminal", *arguments, stdin="Ada")
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            self.assertIn(words, result.stderr)

    def test_the_review_draws_the_board_that_the_command_does(self):
        text = self.play(["Ada", "person", "Bo", "1", *"2233445", "review"], "--board", "5x4")
        self.assertIn("Move 4, Bo: A double threat allowed (the turning point)", text)
        self.assertIn("Move 6, Bo: A threat left open", text)
        printed = run("review", "--board", "5x4", "2233445").stdout
        [picture] = [part for part in printed.split("\n\n") if "[O] the mistake" in part]
        self.assertIn(" !  X  X  +  !", picture)
        self.assertIn(picture, text)

    def test_the_rules_follow_k(self):
        text = self.play(["Ada"], "--board", "9x7", "-k", "5")
        self.assertIn("9 columns and 7 rows", text)
        self.assertIn("[X]" * 5, text)
        self.assertEqual(text.count("[X]"), 20)
        self.assertNotIn("Diagonal", self.play(["Ada"], "--board", "7x3"))
        self.assertIn("no room", self.play(["Ada"], "-k", "1000000000"))

    def test_the_seed_fixes_the_computers_moves(self):
        answers = ["Ada", "1", "1", "2", *"1234567" * 3]
        games = [self.play(answers, "--seed", seed) for seed in (1, 1, 2)]
        self.assertEqual(games[0], games[1])
        self.assertNotEqual(games[0], games[2])

    def test_any_input_ends_with_the_tally(self):
        self.assertIn("Player, you won 0 out of 0 games.", self.play([]))
        junk = ["-1", "9" * 5000, "9" * 70_000, "2147483648", "\0", "\udcff", "", "{}", "4 4"]
        text = self.play(["\x1b[2J\udcff", "2", "", "1", *junk])
        self.assertEqual(text.count("choose a column"), len(junk))
        self.assertIn(r"\x1b[2J\xff, you won 0 out of 0 games.", text)

    def test_interrupt_while_waiting_or_thinking(self):
        for answers, cue in (("Ada\n", "opponent"), ("Ada\n1\n9\n2\n", "thinking")):
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            with subprocess.Popen([PROGRAM, "play", "--terminal"], text=True, **pipes) as game:
                print(answers, end="", file=game.stdin, flush=True)
                next(line for line in game.stdout if cue in line)
                game.send_signal(signal.SIGINT)
                self.assertIn("Ada, you won 0 out of 0", game.stdout.read())
                self.assertEqual(game.wait(), 130)

    def test_an_unplayable_board_is_refused(self):
        result = run("play", "--board", "27x6")
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        self.assertIn("1 to 26", result.stderr)


if __name__ == "__main__":
    unittest.main()
