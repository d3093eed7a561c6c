"""Exact scores."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _arrays, _core
from ._arrays import MaskedScores
from ._game import Game, Positions, rows, unwrapped
from ._progress import Progress, listener

if TYPE_CHECKING:
    import pandas

Duration: TypeAlias = float | str  # Seconds, or a text such as "250ms".
Size: TypeAlias = int | str  # Bytes, or a text such as "512M".
Path: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True)
class Solution:
    """What is proven of a position, for the side to move.

    A score is 0 for a draw, and for a win the higher the sooner it comes: 1 with the last disc.
    """

    score: int | None  #: None if it is not proven.
    outcome: str | None  #: "win", "draw" or "loss"; None if it is not proven.
    lower: int  #: The least that the score can be.
    upper: int  #: The most that it can be.
    columns: list[int | None] | None  #: With `each_move`; None where full or not proven.
    nodes: int
    seconds: float
    pv: list[int] | None = None  #: With `pv`: the columns of best play to the end, from 0.


@dataclass(frozen=True, eq=False)
class Batch:
    """What is proven of each position. The arrays are masked where full or not proven."""

    scores: MaskedScores  #: (n,)
    outcomes: MaskedScores  #: (n,): 1, 0 or -1.
    columns: MaskedScores | None  #: (n, width), with `each_move`.
    column_outcomes: MaskedScores | None
    nodes: int

    def __len__(self) -> int:
        return len(self.scores)

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each position: score, outcome, and column_0 and on."""
        import pandas

        table = {"score": self.scores, "outcome": self.outcomes}
        if self.columns is not None:
            table.update((f"column_{n}", scores) for n, scores in enumerate(self.columns.T))
        return pandas.DataFrame({name: _arrays.nullable(scores) for name, scores in table.items()})


class Solver:
    """The exact solver for one board. What it learns from one call helps with the next.

    It uses all cores unless `threads` is given, and its tables grow up to `memory`, by default a
    quarter of the machine's. `book` is False for no opening book, or the path of one. `journal`
    is a folder that keeps what is proven, so that a later Solver can go on from there. Several
    threads may use one Solver at once. A pickle holds its settings, and not its tables.
    """

    def __init__(
        self,
        width: int = 7,
        height: int = 6,
        k: int = 4,
        *,
        threads: int | None = None,
        memory: Size | None = None,
        book: bool | Path = True,
        journal: Path | None = None,
    ) -> None:
        shape = dict(width=width, height=height, k=k)
        self.__setstate__(dict(shape, threads=threads, memory=memory, book=book, journal=journal))

    def solve(
        self,
        position: Game | str,
        *,
        each_move: bool = False,
        weak: bool = False,
        pv: bool = False,
        time_limit: Duration | None = None,
        progress: Progress = False,
    ) -> Solution:
        """Solves one position, with `each_move` every column, and with `weak` only the outcome.

        `pv` also finds best play for both sides, which takes the exact score.
        """
        settings: dict[str, Any] = dict(each_move=each_move, weak=weak, time_limit=time_limit)
        with listener(progress, "nodes") as report:
            settings.update(position=unwrapped(position), pv=pv, progress=report)
            return Solution(*self._solver.solve(settings))

    def solve_many(
        self,
        boards: Positions,
        layout: str = "planes",
        *,
        each_move: bool = False,
        weak: bool = False,
        time_limit: Duration | None = None,
        progress: Progress = False,
    ) -> Batch:
        """Solves an array of boards in `layout`, or a list of Games or texts, on all its threads.

        The time limit is for each position. A bad one raises an Error that names its row.
        """
        settings = dict(layout=layout, each_move=each_move, weak=weak, time_limit=time_limit)
        with listener(progress, "positions") as report:
            *arrays, nodes = self._solver.solve_many(
                rows(boards, "boards"), {**settings, "progress": report}
            )
        scores, outcomes, columns, column_outcomes = map(_arrays.masked, arrays)
        if each_move:
            return Batch(scores, outcomes, columns, column_outcomes, nodes)
        return Batch(scores, outcomes, None, None, nodes)

    def __getstate__(self) -> dict[str, Any]:
        return self._settings

    def __setstate__(self, settings: dict[str, Any]) -> None:
        self._settings = settings
        self._solver = _core.Solver(settings)
