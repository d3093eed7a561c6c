"""Files that version 0.1 wrote, which every later version must still open whole.

When a format changes, add a sample of the new one to tests/data/stored. Never change these.
"""

import csv
import json
import shutil
import unittest

from program import ROOT, objects, run
from test_release import ReleaseTest

STORED = ROOT / "tests" / "data" / "stored"
TORN_BYTES = 3  # At the end of torn.book.journal.
STANDINGS = [("far", 3, 1, 0), ("near", 2, 1, 1), ("Zoë", 0, 0, 4)]


def standings(result):
    return [(row["name"], row["wins"], row["draws"], row["losses"]) for row in result["standings"]]


def games(path):
    """In order, and without the times."""
    lines = [line for line in objects(path.read_text(encoding="utf-8")) if "moves" in line]
    lines.sort(key=lambda game: game["id"])
    return [{k: v for k, v in game.items() if not k.endswith("_ns")} for game in lines]


def table(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


class Stored(ReleaseTest):
    data = STORED

    def assert_unchanged(self, *names):
        for name in names:
            self.assertEqual((self.folder / name).read_bytes(), (STORED / name).read_bytes())

    def assert_resumes(self, event, *arguments):
        """In an event's folder, games.jsonl was cut short, and finished.* are how it went on."""
        old, new = STORED / "events" / event, self.folder / "events" / event
        (result,) = self.answers("tournament", new / "event.yaml", "--out", new, *arguments)
        whole_lines = (old / "games.jsonl").read_bytes().rpartition(b"\n")[0]
        self.assertEqual((new / "games.jsonl").read_bytes()[: len(whole_lines)], whole_lines)
        self.assert_holds(games(new / "games.jsonl"), games(old / "finished.jsonl"))
        then = json.loads((old / "finished.json").read_bytes())
        rows, old_rows = table(new / "standings.csv"), table(old / "finished.csv")
        if len(rows) > 2:
            self.take_widened(
                [result["first_move"], *result["standings"], *rows],
                [then["first_move"], *then["standings"], *old_rows],
            )
        self.assert_holds(result, then)
        self.assert_holds(rows, old_rows)

    def take_widened(self, ratings, old_ratings):
        """Version 0.1 did not allow for pairings that share openings, and so was too sure."""
        for now, then in zip(ratings, old_ratings, strict=True):
            self.assertLess(float(now["elo_low"]), float(then.pop("elo_low")))
            self.assertGreater(float(now["elo_high"]), float(then.pop("elo_high")))
            if "above" not in then:
                continue
            old_chances = [then.pop("above_next"), *then.pop("above")]
            for chance, old in zip([now["above_next"], *now["above"]], old_chances, strict=True):
                self.assertEqual(chance is None, old is None)
                if old is not None:
                    self.assertEqual(round(chance, 6) > 0.5, round(old, 6) > 0.5)

    def test_unfinished_events(self):
        for event in sorted(path.name for path in (STORED / "events").iterdir()):
            with self.subTest(event):
                self.assert_resumes(event, *(["--shard", "2/3"] if event == "shard" else []))

    def test_a_bot_that_was_saved_again_is_the_same_bot(self):
        for event, other in (("python", "python-crlf"), ("python-crlf", "python")):
            with self.subTest(event):
                shutil.copy(STORED / "events" / other / "bot.py", self.folder / "events" / event)
                self.assert_resumes(event)

    def test_a_bot_that_was_edited_is_not(self):
        with open(self.folder / "events/python/bot.py", "a", encoding="utf-8") as bot:
            bot.write("edited = True\n")
        self.output("tournament", "events/python/event.yaml", "--out", "events/python", status=2)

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

    def test_an_unfinished_journal(self):
        """It is of the second part, so a build that began afresh would write other records."""
        self.answers("book", "build", "torn.book", "--board", "5x4", "--plies", 3)
        self.assertEqual(*((self.folder / n).read_bytes() for n in ("torn.book", "5x4k4.book")))
        old, new = ((folder / "torn.book.journal").read_bytes() for folder in (STORED, self.folder))
        self.assertEqual(new[: len(old) - TORN_BYTES], old[:-TORN_BYTES])

    def test_the_parts_of_a_book(self):
        self.answers("book", "merge", "all.book", "part-1.book", "part-2.book")
        self.assertEqual(*((self.folder / n).read_bytes() for n in ("all.book", "5x4k4.book")))

    def test_data_sets_of_a_wide_board(self):
        rows = objects((STORED / "wide.jsonl").read_text())
        for name in ("wide.jsonl", "wide.csv"):
            solve = ("solve", "--board", "10x2", "-k", 3, "--file", name)
            self.output(*solve, "--check")
            self.assert_holds(
                self.answers(*solve, "--each-move"),
                [{key: row[key] for key in ("position", "score", "columns")} for row in rows],
            )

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

    def test_a_session(self):
        server = self.serve()
        state = server.change("redo")
        tallies = [(tally["name"], tally["won"], tally["played"]) for tally in state["tallies"]]
        self.assertEqual(tallies, [("Zoë", 1, 1), ("Bo", 0, 1)])
        self.assertEqual(state["shape"], {"width": 10, "height": 4, "k": 3})
        self.assertEqual(state["game"]["board"]["text"], "10,1,5")
        self.assertEqual((state["game"]["number"], state["game"]["host_side"]), (2, "second"))

    def test_a_sitting_against_the_computer(self):
        shutil.copy(STORED / "sitting-computer.json", self.folder / "sitting.json")
        then = json.loads((STORED / "sitting-computer.state.json").read_bytes())
        self.assert_holds(self.serve().state(), then)


if __name__ == "__main__":
    unittest.main()
