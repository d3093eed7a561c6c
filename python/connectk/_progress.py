"""The argument `progress` of the calls that may take long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from ._core import Error

Listener: TypeAlias = Callable[[int, int], object]
Progress: TypeAlias = bool | Listener | None


@contextmanager
def listener(progress: Progress, things: str) -> Iterator[Listener | None]:
    """For True, it keeps one line up to date on standard error."""
    if progress is None or callable(progress):
        yield progress
        return
    if not isinstance(progress, bool):
        raise Error("progress: expected True, False or a function of (done, total)")
    shown_at = 0.0

    def show(done: int, total: int) -> None:
        nonlocal shown_at
        if done == total or time.monotonic() > shown_at + 0.1:
            shown_at = time.monotonic()
            text = f"{done:,}/{total:,}" if total else f"{done:,}"
            print(f"\r{text} {things}", end="", file=sys.stderr, flush=True)

    try:
        yield show if progress else None
    finally:
        if shown_at:
            print(file=sys.stderr)
