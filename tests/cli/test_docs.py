"""The README and the manual: their examples run, and their links lead somewhere.

A block marked `sh` must succeed. In one marked `console`, each command after a `$` must also print
the lines below it, where `...` stands for any text. A word after the mark, as in `sh slow`, says
why a block is not run; `sh pattern` is for one with names that the reader fills in.
"""

import os
import pathlib
import re
import shutil
import subprocess
import tempfile
import unittest

from program import PROGRAM, ROOT, run

MANUAL = sorted(ROOT.glob("docs/*.md"))
PAGES = [ROOT / "README.md", *MANUAL]
BLOCK = re.compile(r"^```(.*)\n((?:.*\n)*?)```$", re.MULTILINE)


def examples(page):
    """Each is a script, and what it must print or None."""
    for mark, block in BLOCK.findall(page.read_text()):
        if mark == "sh":
            yield block, None
        elif mark == "console":
            for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
                yield example.split("\n", 1)


def prose(page):
    """Without the blocks, in which a comment would pass for a heading."""
    return BLOCK.sub("", page.read_text())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Docs(unittest.TestCase):
    def test_examples_run(self):
        for page in PAGES:
            with self.subTest(page.name), tempfile.TemporaryDirectory() as folder:
                shutil.copytree(ROOT / "configs", pathlib.Path(folder, "configs"))
                for script, expected in examples(page):
                    self.check_example(script, expected, folder)

    def check_example(self, script, expected, folder):
        path = f"{pathlib.Path(PROGRAM).parent}:{os.environ['PATH']}"
        result = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", script.replace("scripts/run", "connectk")],
            cwd=folder,
            env={**os.environ, "PATH": path, "HOME": folder},
            input="",
            capture_output=True,
            text=True,
            timeout=300,
        )
        self.assertEqual(result.returncode, 0, script + result.stderr)
        if expected:
            pattern = "(?s:.*)".join(map(re.escape, re.split(r"\.\.\.\n?", expected)))
            self.assertTrue(re.fullmatch(pattern, result.stdout), f"{script}\n{result.stdout}")

    def test_examples_that_are_not_run_still_name_real_options(self):
        commands = re.findall(r"^  ([a-z]+)  ", run("--help").stdout, re.MULTILINE)
        self.assertIn("solve", commands)
        for command in commands:
            text = run(command, "--help").stdout
            options = set(re.findall(r"^  (--\S+)", text, re.MULTILINE)) | {"--help"}
            text += "".join(page.read_text() for page in PAGES)
            for words in re.findall(rf"connectk {command} ([^`'|#\n]*)", text):
                self.assertLessEqual(set(re.findall(r"--[a-z-]+", words)), options, words)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for file, anchor in re.findall(r"\]\((?!http)([^)# ]*)#?([^) ]*)\)", prose(page)):
                with self.subTest(f"{page.name}: {file}#{anchor}"):
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_no_two_headings_of_a_page_share_an_anchor(self):
        for page in PAGES:
            with self.subTest(page.name):
                self.assertCountEqual(anchors(page), set(anchors(page)))

    def test_the_readme_lists_every_page(self):
        for page in MANUAL:
            self.assertIn(f"](docs/{page.name})", PAGES[0].read_text())


if __name__ == "__main__":
    unittest.main()
