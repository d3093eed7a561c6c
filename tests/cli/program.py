"""Runs the built program, which CTest names in the variable CONNECTK."""

import json
import os
import pathlib
import subprocess

ROOT = pathlib.Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("CONNECTK", str(ROOT / "build" / "connectk"))


def run(*arguments, stdin="", **options):
    return subprocess.run(
        [PROGRAM, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
        timeout=300,
        check=False,
        **options,
    )


def objects(text):
    return [json.loads(line) for line in text.splitlines()]
