"""What the tests of tournaments share: a scratch folder, and the events played in it."""

import json
import pathlib
import re
import resource
import signal
import tempfile
import unittest

from program import objects, run

QUICK = """\
name: quick
games: 20
agents:
  - {name: dice, type: random}
  - {name: deep, type: alphabeta, depth: 3}
  - {name: tree, type: mcts, playouts: 30}
"""


def limit_file_size():
    """For preexec_fn: writes then fail as on a full disk."""
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))


class EventTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="my events ")
        self.addCleanup(scratch.cleanup)
        self.home = pathlib.Path(scratch.name)

    def call(self, *arguments, status=0, **options):
        done = run(*arguments, cwd=self.home, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def text(self, folder, name="games.jsonl"):
        return (self.home / folder / name).read_text()

    def games(self, *folders):
        """In order, and without the times, which differ from run to run."""
        lines = objects("".join(self.text(folder) for folder in folders))
        games = sorted((line for line in lines if "moves" in line), key=lambda game: game["id"])
        return [{k: v for k, v in game.items() if not k.endswith("_ns")} for game in games]

    def files(self):
        return {path: path.is_file() and path.read_bytes() for path in self.home.rglob("*")}


class ReportedEventTest(EventTest):
    """For the report command, which needs events that were played or written beforehand."""

    def play(self, folder, *arguments, config=QUICK):
        (self.home / "c.yaml").write_text(config)
        return self.call("tournament", "c.yaml", "--out", folder, *arguments)

    def write(self, folder, text):
        (self.home / folder).mkdir(exist_ok=True)
        (self.home / folder / "games.jsonl").write_text(text)

    def page_data(self, folder):
        return json.loads(re.search('id="data">(.*?)<', self.text(folder, "report.html"))[1])

    def assert_refused(self, cause, *arguments):
        before = self.files()
        self.assertRegex(self.call("report", *arguments, status=2).stderr, cause)
        self.assertEqual(self.files(), before)
