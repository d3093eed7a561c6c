"""Runs the built program, which CTest names in the variable CONNECTK."""

import functools
import json
import os
import pathlib
import resource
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


def limit(kind, amount):
    """For preexec_fn."""
    return lambda: resource.setrlimit(kind, (amount, amount))


@functools.cache
def is_sanitized():
    """A sanitizer reserves terabytes, and so cannot start under a cap on memory."""
    return run("--version", preexec_fn=limit(resource.RLIMIT_AS, 256 << 20)).returncode != 0
