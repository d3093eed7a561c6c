"""Files that version 0.1 wrote, which every later version must still open whole.

When a format changes, add a sample of the new one to tests/data/stored. Never change these.
"""

import os
import pathlib
import shutil
import tempfile
import unittest

from program import ROOT, objects, run
from test_server import Server

STORED = ROOT / "tests" / "data" / "stored"
STANDINGS = [("far", 3, 1, 0), ("near", 2, 1, 1), ("Zoë", 0, 0, 4)]


def standings(result):
    return [(row["name"], row["wins"], row["draws"], row["losses"]) for row in result["standings"]]


class Stored(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(shutil.copytree(STORED, f"{folder.name}/connectk"))

    def answers(self, *arguments):
        result = run(*arguments, "--json", cwd=self.folder)
        self.assertEqual(result.returncode, 0, result.stderr)
        return objects(result.stdout)

    def assert_unchanged(self, *names):
        for name in names:
            self.assertEqual((self.folder / name).read_bytes(), (STORED / name).read_bytes())

    def serve(self):
        environment = {**os.environ, "XDG_STATE_HOME": str(self.folder.parent)}
        server = Server(["--no-open", "--port", 0], environment)
        self.addCleanup(server.close)
        return server

    def test_a_config_knows_its_games(self):
        self.assertEqual(
            standings(*self.answers("tournament", "event.yaml", "--out", ".")), STANDINGS
        )
        self.assert_unchanged("games.jsonl")

    def test_games_and_the_referees_cache(self):
        (kept,) = self.answers("report", ".")
        self.assertEqual(standings(kept), STANDINGS)
        self.assertEqual(self.answers("report", ".", "--referee"), [kept])
        self.assert_unchanged("games.jsonl", "referee.cache")
        (self.folder / "referee.cache").unlink()
        self.assertNotEqual(self.answers("report", "."), [kept])

    def test_a_book(self):
        (book,) = self.answers("book", "check", "4x4k3.book")
        self.assertEqual((book["positions"], book["solved"], book["faults"]), (11, 11, []))

    def test_a_journal(self):
        board = ("--board", "4x4", "-k", 3)
        (book,) = self.answers("book", "build", "4x4k3.book", "--force", "--plies", 2, *board)
        self.assertEqual((book["positions"], book["complete"]), (11, True))
        self.assert_unchanged("4x4k3.book.journal")

    def test_data_sets(self):
        rows = objects((STORED / "dataset.jsonl").read_text())
        for name in ("dataset.jsonl", "dataset.csv"):
            solve = ("solve", "--board", "5x4", "--file", STORED / name)
            self.assertIn("checked 4 positions: 0 disagree", run(*solve, "--check").stderr)
            solved = self.answers(*solve, "--each-move")
            self.assertEqual(
                [(row["position"], row["columns"]) for row in solved],
                [(row["position"], row["columns"]) for row in rows],
            )

    def test_a_saved_game_however_it_was_saved_again(self):
        server = self.serve()
        text = (STORED / "saved-game.jsonl").read_text(encoding="utf-8")
        for saved in (text, "\ufeff" + text.replace("\n", " \r\n\r\n"), text.replace("\n", "\r")):
            (game,) = server.ask("open", text=saved)["games"]
            self.assertEqual((game["first"], game["second"], game["result"]), ("Zoë", "Bo", None))
            self.assertEqual(game["position"]["moves"], [3, 3, 4, 2])

    def test_a_sitting(self):
        server = self.serve()
        state = server.change("redo")
        tallies = [(tally["name"], tally["won"], tally["played"]) for tally in state["tallies"]]
        self.assertEqual(tallies, [("Zoë", 1, 1), ("Bo", 0, 1)])
        self.assertEqual(state["shape"], {"width": 10, "height": 4, "k": 3})
        self.assertEqual(state["game"]["board"]["text"], "10,1,5")
        self.assertEqual((state["game"]["number"], state["game"]["host_side"]), (2, "second"))


if __name__ == "__main__":
    unittest.main()
