"""Each block marked `python` runs by itself, and a comment after a print is what it prints."""

import pathlib
import re
import subprocess
import sys

import pytest

ROOT = pathlib.Path(__file__).resolve().parents[2]
BLOCKS = [
    pytest.param(block, id=f"{page.stem}-{number}")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for number, block in enumerate(re.findall(r"(?ms)^```python\n(.*?)^```$", page.read_text()))
]


@pytest.mark.parametrize("block", BLOCKS)
def test_an_example_runs(block, tmp_path):
    (tmp_path / "example.py").write_text(block)
    done = subprocess.run(
        [sys.executable, "example.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    for expected in re.findall(r"(?m)^ *print\(.*\)  # (.*)$", block):
        assert expected in done.stdout.splitlines()
