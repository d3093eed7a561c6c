"""What version 0.1 took and answered, which every later version must still take and answer.

Later versions may add flags and fields, and reword messages. In tests/data/release, "<text>",
"<list>" and "<number>" stand for prose, times and effort. Add lines there, but never change one.
"""

import json
import os
import pathlib
import shlex
import shutil
import tempfile
import unittest

from program import ROOT, objects, run
from server import Server

RELEASE = ROOT / "tests" / "data" / "release"
KINDS = {str: "text", int: "number", float: "number", bool: "boolean", list: "list"}


def recorded(name):
    return objects((RELEASE / name).read_text(encoding="utf-8"))


def differences(now, then, path=""):
    """Where `now` lacks or contradicts something of `then`."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from differences(now.get(key, ...), value, f"{path}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        for index, value in enumerate(then):
            yield from differences(now[index], value, f"{path}[{index}]")
    elif then != f"<{KINDS.get(type(now))}>":
        if isinstance(then, float):  # Mathematical libraries differ in the last digits.
            same = KINDS.get(type(now)) == "number" and abs(now - then) < 1e-6
        else:
            same = now == then and KINDS.get(type(now)) == KINDS.get(type(then))
        if not same:
            yield f"{path}: {then!r} is now {'missing' if now is ... else repr(now)}"


def fields(value, path=""):
    """Each field with its kind, as in "game.board.moves[]:number"."""
    if isinstance(value, dict):
        return {f for key in value for f in fields(value[key], f"{path}.{key}".lstrip("."))}
    if isinstance(value, list):
        return {f"{path}[]"}.union(*(fields(item, f"{path}[]") for item in value))
    return {f"{path}:{KINDS.get(type(value), 'null')}"}


class ReleaseTest(unittest.TestCase):
    """Works in a copy of the folder `data`."""

    data = RELEASE
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(shutil.copytree(self.data, f"{folder.name}/connectk"))

    def output(self, *arguments, status=0, stdin=""):
        result = run(*arguments, stdin=stdin, cwd=self.folder)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stdout

    def answers(self, *arguments, **options):
        return objects(self.output(*arguments, "--json", **options))

    def assert_holds(self, now, then):
        self.assertEqual(list(differences(now, then)), [])

    def serve(self, *arguments):
        environment = {**os.environ, "XDG_STATE_HOME": str(self.folder.parent)}
        server = Server(["--no-open", "--port", 0, *arguments], environment)
        self.addCleanup(server.close)
        return server


class Release(ReleaseTest):
    def test_commands(self):
        """In order, since some read what earlier ones wrote."""
        for case in recorded("commands.jsonl"):
            with self.subTest(case["run"]):
                given = {key: case[key] for key in ("status", "stdin") if key in case}
                text = self.output(*shlex.split(case["run"]), **given)
                if "json" in case:
                    self.assert_holds(objects(text), case["json"])
                if "lines" in case:
                    self.assertEqual(text.splitlines(), case["lines"])

    def test_positions_and_lists(self):
        for case in recorded("inputs.jsonl"):
            with self.subTest(case["text"]):
                (self.folder / "list").write_bytes(case["text"].encode(case.get("as", "utf-8")))
                solve = ("solve", "--file", "list", "--threads", 1, *case.get("flags", "").split())
                rows = self.answers(*solve, status=case.get("status", 0))
                self.assertEqual([row["position"] for row in rows], case["positions"])

    def test_agents_and_their_options(self):
        types = {row["type"]: row["options"] for row in self.answers("agents")}
        for then in recorded("agents.jsonl"):
            options = {option["name"]: option for option in types[then["type"]]}
            for old in then["options"]:
                with self.subTest(type=then["type"], option=old["name"]):
                    new = options.pop(old["name"])
                    # What it takes may only widen.
                    self.assertLessEqual(set(old.pop("words", [])), set(new.get("words", [])))
                    self.assertLessEqual(new.get("least", 0), old.pop("least", 0))
                    self.assertGreaterEqual(new.get("most", 0), old.pop("most", 0))
                    self.assert_holds(new, old)
            self.assertFalse([name for name in options if options[name]["required"]])

    def test_the_engine(self):
        for case in recorded("engine.jsonl"):
            with self.subTest(case["run"]):
                text = self.output(*case["run"].split(), stdin="\n".join(case["reads"]) + "\n")
                lines = iter(f"{line} " for line in text.splitlines())
                for start in case["answers"]:
                    self.assertTrue(any(line.startswith(f"{start} ") for line in lines), start)

    def test_the_pages_routes(self):
        """In order, as one session, on a board so small that all is proven at once."""
        server = self.serve("--board", "5x4", "-k", 4, "--seed", 1)
        self.assertEqual(server.request("GET", "/")[0], 200)
        for case in recorded("routes.jsonl"):
            with self.subTest(case["route"]):
                status, reply = ask(server, case["route"], case["request"])
                self.assertEqual(status, case["status"], reply)
                self.assertEqual(set(case["fields"]) - fields(reply), set())


def ask(server, route, request):
    if route == "state":
        status, body, _ = server.request("GET", "/api/state")
        return status, json.loads(body)
    return server.post(route, **{"revision": server.state()["revision"], **request})


if __name__ == "__main__":
    unittest.main()
