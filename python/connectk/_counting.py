"""Counts of lines and of positions."""

from typing import NamedTuple

from . import _core
from ._progress import Progress, listener
from ._solver import Size


class PlyCount(NamedTuple):
    """The positions after so many moves, and those of them whose last move made a line."""

    ply: int
    positions: int
    wins: int


def count_lines(width: int = 7, height: int = 6, k: int = 4) -> int:
    """The number of winning lines, on any board up to 10**9 a side."""
    return _core.count_lines(dict(width=width, height=height, k=k))


def count_positions(
    width: int = 7,
    height: int = 6,
    k: int = 4,
    *,
    plies: int | None = None,
    threads: int | None = None,
    memory: Size | None = None,
    progress: Progress = False,
) -> int:
    """The number of positions that legal play reaches, in all or within so many plies."""
    settings = dict(width=width, height=height, k=k, plies=plies, threads=threads, memory=memory)
    with listener(progress, "percent") as report:
        return int(_core.count_positions({**settings, "progress": report}))


def count_by_ply(
    width: int = 7,
    height: int = 6,
    k: int = 4,
    *,
    plies: int | None = None,
    threads: int | None = None,
    memory: Size | None = None,
    progress: Progress = False,
) -> list[PlyCount]:
    """The positions after each number of moves. Raises an Error if the memory is too small."""
    settings = dict(width=width, height=height, k=k, plies=plies, threads=threads, memory=memory)
    with listener(progress, "percent") as report:
        counts = _core.count_by_ply({**settings, "progress": report})
    return [PlyCount(ply, int(reached), int(wins)) for ply, (reached, wins) in enumerate(counts)]
