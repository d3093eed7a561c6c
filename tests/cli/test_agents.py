"""connectk agents."""

import pathlib
import resource
import tempfile
import unittest

from program import is_sanitized, limit, objects, run


class Agents(unittest.TestCase):
    def test_json_lists_the_built_in_types_and_their_options(self):
        types = {row["type"]: row for row in objects(run("agents", "--json").stdout)}
        self.assertLessEqual({"random", "greedy", "alphabeta", "mcts"}, set(types))
        self.assertEqual(types["random"]["options"], [])
        options = {option["name"]: option for option in types["mcts"]["options"]}
        self.assertEqual(options["playouts"]["kind"], "integer")
        self.assertEqual(options["playouts"]["most"], 10**9)
        self.assertIsNone(options["time"]["default"])
        self.assertEqual(options["memory"]["default"], "64M")

    def test_text_shows_all_that_json_does_within_80_columns(self):
        result = run("agents")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        lines = result.stdout.splitlines()
        self.assertLessEqual(max(map(len, lines)), 80)
        for row in objects(run("agents", "--json").stdout):
            self.assertIn(row["type"], lines)
            for option in row["options"]:
                self.assertIn(f"\n    {option['name']} ", result.stdout)

    def test_the_default_memory_shrinks_under_a_cap(self):
        cap = limit(resource.RLIMIT_AS, 140 << 20)
        if is_sanitized():
            self.skipTest("a sanitizer cannot start under a cap on memory")
        for name in ("mcts", "perfect"):
            (row,) = objects(run("agents", name, "--json", preexec_fn=cap).stdout)
            defaults = {option["name"]: option["default"] for option in row["options"]}
            self.assertEqual(defaults["memory"], "8M")
        with tempfile.TemporaryDirectory() as home:
            agents = ", ".join(f"{{name: {name}, type: mcts, playouts: 9}}" for name in "abc")
            pathlib.Path(home, "c.yaml").write_text(f"games: 2\nagents: [{agents}]")
            done = run("tournament", "c.yaml", "--concurrency", 1, cwd=home, preexec_fn=cap)
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_one_type(self):
        rows = objects(run("agents", "alphabeta", "--json").stdout)
        self.assertEqual([row["type"] for row in rows], ["alphabeta"])

    def test_a_misspelt_type_gets_the_nearest(self):
        result = run("agents", "alpha-beta")
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        self.assertIn("did you mean 'alphabeta'", result.stderr)


if __name__ == "__main__":
    unittest.main()
