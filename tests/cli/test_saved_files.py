"""A tournament's files, as editors and spreadsheets save them."""

import json
import pathlib
import tempfile
import unittest

from program import PROGRAM, run

CONFIG = """games: 4
openings: {file: débuts.csv}
agents:
  - {name: Zoë, type: random}
  - {type: greedy}
"""


class Tournament(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(suffix=" été")
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.save("é.yaml", CONFIG)
        self.save("débuts.csv", "4\n4453\n")

    def save(self, name, text, encoding="utf-8"):
        (self.folder / name).write_bytes(text.encode(encoding))

    def play(self, status=0):
        result = run("tournament", "é.yaml", "--out", ".", "--json", cwd=self.folder)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def test_every_file_may_be_saved_again_on_windows(self):
        expected = self.play().stdout
        for name in ("é.yaml", "games.jsonl"):
            text = (self.folder / name).read_text(encoding="utf-8")
            self.save(name, text.replace("\n", " \r\n\r\n"), "utf-8-sig")
        self.save("débuts.csv", 'Spring openings;\r\n#;Moves\r\n1;"4"\r\n2;DDEC\r\n', "utf-16")
        again = self.play()
        self.assertEqual(again.stdout, expected)
        self.assertIn("already finished", again.stderr)
        self.assertRegex(again.stderr, "débuts.csv:1: .* skipped as a title")

    def test_results_in_another_encoding_are_refused_with_the_cause(self):
        self.play()
        text = (self.folder / "games.jsonl").read_text(encoding="utf-8")
        for encoding in ("utf-16", "cp1252"):
            self.save("games.jsonl", text, encoding)
            self.assertIn("one JSON object, in UTF-8", self.play(2).stderr)

    def test_a_bot_is_the_same_on_windows_but_not_after_an_edit(self):
        bot = "def act(observation, configuration):\n    return observation.board.index(0)\n"
        self.save("é.yaml", "games: 2\nagents: [{type: kaggle, file: é.py}, {type: random}]")
        self.save("é.py", bot)
        expected = self.play().stdout
        self.save("é.py", bot.replace("\n", "\r\n"), "utf-8-sig")
        self.assertEqual(self.play().stdout, expected)
        self.save("é.py", bot + "# An edit.\n")
        self.assertIn("the file 'é.py' of agent 'kaggle' was edited", self.play(2).stderr)

    def test_an_event_resumes_though_an_option_is_not_utf8(self):
        bot = f"{{type: ugi, command: [env, NAME=Zoë, {json.dumps(PROGRAM)}, engine, random]}}"
        self.save("é.yaml", f"games: 2\nagents: [{bot}, {{type: random}}]", "cp1252")
        self.assertEqual(self.play().stdout, self.play().stdout)


if __name__ == "__main__":
    unittest.main()
