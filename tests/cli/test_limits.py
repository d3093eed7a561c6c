"""Input beyond the limits of docs/reference.md, and a system that runs short."""

import json
import os
import pathlib
import resource
import shutil
import struct
import subprocess
import tempfile
import unittest

from program import PROGRAM, ROOT, is_sanitized, limit
from test_program import commands
from server import LARGE, Server, position

MIB = 1 << 20
AGENTS = "agents: [{type: random}, {type: greedy}]\n"
BOOK = ("book", "build", "new.book", "--board", "4x4", "-k", 3, "--plies", 2)
# One quick run of each command, in a copy of the stored samples.
RUNS = [
    ("agents",),
    ("bench", "--board", "4x4", "start"),
    BOOK,
    ("count", "--plies", 3),
    ("dataset", "--board", "4x4", "--positions", 3),
    ("engine", "random"),
    ("grade", "random", "--board", "4x4", "--positions", 3),
    ("journal", "open", "long", "--board", "4x4"),
    ("lines",),
    ("match", "random", "greedy", "--games", 2),
    ("play", "--terminal"),
    ("play", "--no-open", "--port", 0),
    ("report", "."),
    ("review", "--board", "4x4", "1212121"),
    ("solve", "--board", "4x4", "start"),
    ("tournament", "event.yaml"),
]
WRITERS = [BOOK, ("lines", "--svg", "new.svg"), ("report", "."), ("tournament", "event.yaml")]


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        shutil.copytree(ROOT / "tests" / "data" / "stored", self.folder, dirs_exist_ok=True)

    def fails(self, words, message, status=1, program=PROGRAM, **options):
        with self.subTest(words):
            result = subprocess.run(
                [program, *map(str, words)],
                input="ugi\n",
                stderr=subprocess.PIPE,
                encoding="utf-8",
                cwd=self.folder,
                env={**os.environ, "XDG_STATE_HOME": str(self.folder)},
                timeout=300,
                check=False,
                **{"stdout": subprocess.DEVNULL, **options},
            )
            self.assertEqual(result.returncode, status, result.stderr[:1000])
            self.assertRegex(result.stderr[:2000], rf"(?m)^connectk: .*{message}")


class TooLarge(InFolder):
    def refused(self, words, message):
        cap = None if is_sanitized() else limit(resource.RLIMIT_AS, 256 * MIB)
        self.fails(words, message, status=2, preexec_fn=cap)

    def refused_as(self, name, text, words, message):
        (self.folder / name).write_text(text, encoding="utf-8")
        self.refused(words, message)

    def test_endless_files(self):
        no_end = "/dev/zero:1: the line has no end within 16M"
        self.refused(["solve", "--file", "/dev/zero"], no_end)
        self.refused(["tournament", "/dev/zero"], "at most 256K")
        self.refused(["book", "check", "/dev/zero"], "cannot read the book")
        for name in ("referee.cache", "games.jsonl"):
            (self.folder / name).unlink()
            (self.folder / name).symlink_to("/dev/zero")
            self.refused(["report", "."], f"{name}.* longer than 1M")

    def test_an_endless_state_file_is_set_aside(self):
        kept = self.folder / "connectk" / "sitting.json"
        kept.parent.mkdir()
        kept.symlink_to("/dev/zero")
        server = Server(["--no-open", "--port", 0], {"XDG_STATE_HOME": str(self.folder)})
        self.addCleanup(server.close)
        self.assertIsNone(server.state()["host"])
        self.assertIn("it is larger than 1M", server.interrupt()[1])

    def test_lists(self):
        for text, message in [
            ("4" * 70_000, "longer than 65,536 bytes"),
            ('{"board":' + "[" * 30_000 + "]" * 30_000 + "}", "width"),
            ('{\n"board":' + ("[" * 40_000 + "\n") * 2, "does not end within"),
            ("{\n" * 1000, "does not end within 1,000 lines"),
        ]:
            self.refused_as("list", text, ["solve", "--file", "list"], message)

    def test_configs(self):
        doubling = "".join(f"k{n + 1}: &k{n + 1} [{f'*k{n},' * 9}]\n" for n in range(9))
        bots = "".join(f"- {{name: n{n}, type: random}}\n" for n in range(501))
        for text, message in [
            ("a: " + "[" * 100, "nested more than 16"),
            ("k0: &k0 x\n" + doubling, "more than 50,000 values"),
            ("agents:\n" + bots, "2 to 500 agents"),
            ("games: 20000002\n" + AGENTS, "20,000,000"),
            (f"name: {'n' * 101}\n" + AGENTS, "1 to 100 bytes"),
        ]:
            self.refused_as("big.yaml", text, ["tournament", "big.yaml"], message)

    def test_an_event_that_could_not_be_read_again(self):
        options = f"options: [&long Name={'x' * 100_000}{', *long' * 11}]"
        bot = f"{{type: ugi, command: [{json.dumps(PROGRAM)}, engine, random], {options}}}"
        text = f"agents: [{bot}, {{type: random}}]"
        self.refused_as("big.yaml", text, ["tournament", "big.yaml"], "more than 1M in all")

    def test_results(self):
        header = (self.folder / "games.jsonl").read_text(encoding="utf-8").splitlines()[0]
        for text, message in [
            (header.replace('"games":"2"', '"games":"20000000"'), "more than 20,000,000 games"),
            (f'{header}\n{{"moves":{"[" * 100_000}{"]" * 100_000}}}\n', "'moves' must be text"),
        ]:
            self.refused_as("games.jsonl", text, ["report", "."], message)


class Shortage(InFolder):
    def test_every_command_is_tried(self):
        self.assertEqual({words[0] for words in RUNS}, set(commands()))

    def test_output_to_a_full_disk(self):
        with open("/dev/full", "wb") as full:
            for words in RUNS:
                self.fails(words, "standard output: No space left", stdout=full)

    def test_output_to_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for words in RUNS:
            self.fails(words, "its reader has closed the pipe", stdout=writer)

    def test_closed_output_is_not_sent_into_a_file(self):
        games = (self.folder / "games.jsonl").read_bytes()
        words = ["tournament", "event.yaml", "--out", "."]
        self.fails(words, "standard output", preexec_fn=lambda: os.close(1))
        self.assertEqual((self.folder / "games.jsonl").read_bytes(), games)

    def test_files_on_a_full_disk(self):
        for words in WRITERS:
            full = limit(resource.RLIMIT_FSIZE, 100)
            self.fails(words, "cannot write .*: File too large", preexec_fn=full)
        self.assertEqual(list(self.folder.rglob("*.new")), [])

    def test_a_read_only_folder(self):
        # Root may write anywhere, and another user may not reach the build folder.
        program = shutil.copy(PROGRAM, self.folder)
        self.folder.chmod(0o555)
        self.addCleanup(self.folder.chmod, 0o700)
        user = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
        for words in WRITERS:
            status = 2 if words[0] == "lines" else 1
            self.fails(words, "cannot .*: Permission denied", status, program, **user)

    def test_too_little_memory(self):
        if is_sanitized():
            self.skipTest("a sanitizer cannot start under a cap on memory")
        hungry = "agents: [{type: perfect, memory: 1G, use_book: false}, {type: random}]"
        (self.folder / "hungry.yaml").write_text(hungry)
        with open(self.folder / "4x4k3.book", "r+b") as book:
            book.truncate(1 << 30)
            book.seek(27)
            book.write(struct.pack("<QQ", 0, (1 << 30) - 51))
        small = limit(resource.RLIMIT_AS, 128 * MIB)
        for words in [
            ("solve", "--no-book", "--memory", "1G", "start"),
            ("bench", "--memory", "1G"),
            ("book", "check", "4x4k3.book"),
            ("dataset", "--no-book", "--memory", "1G"),
            ("grade", "random", "--no-book", "--memory", "1G"),
            ("tournament", "hungry.yaml"),
        ]:
            self.fails(words, "memory", preexec_fn=small)

    def test_the_server_outlasts_large_requests_in_little_memory(self):
        if is_sanitized():
            self.skipTest("a sanitizer cannot start under a cap on memory")
        small = limit(resource.RLIMIT_AS, 128 * MIB)
        state = {"XDG_STATE_HOME": str(self.folder)}
        server = Server(["--no-open", "--port", 0], state, preexec_fn=small)
        self.addCleanup(server.close)
        self.assertIn(" 431 ", server.raw("GET / HTTP/1.1\r\nX: " + "x" * 67 * MIB))
        for _ in range(20):
            self.addCleanup(server.begin_upload(16 * MIB).close)
        self.assertEqual(server.begin("44")["game"]["board"]["text"], "44")
        status, reply = server.post("values", position=position("", LARGE))
        self.assertEqual(status, 500)
        self.assertIn("memory", reply["error"])

    def test_a_count_takes_what_memory_there_is(self):
        if is_sanitized():
            self.skipTest("a sanitizer cannot start under a cap on memory")
        words = ("count", "--memory", "1G", "--threads", 1)
        message = "will not fit in 32M of memory, and no more is to be had"
        self.fails(words, message, preexec_fn=limit(resource.RLIMIT_AS, 64 * MIB))


if __name__ == "__main__":
    unittest.main()
