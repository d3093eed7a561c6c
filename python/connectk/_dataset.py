"""Positions with the exact score of every column."""

from __future__ import annotations

import os
import warnings
import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _core
from ._arrays import Boards, MaskedScores
from ._game import Positions, rows
from ._progress import Progress, listener
from ._solver import Duration, Path, Size

if TYPE_CHECKING:
    import pandas

_VERSION = 1
_DAMAGE = OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Open positions with their exact scores, which are for the side to move."""

    positions: list[str]  #: As the program writes them.
    boards: Boards  #: A row for each, in `layout`.
    scores: NDArray[np.int16]  #: (n,)
    columns: MaskedScores  #: (n, width), masked where full.
    layout: str
    width: int
    height: int
    k: int
    #: How many were left out as too hard, in each third of a game that fills the board. Not saved.
    unknown: tuple[int, ...] = (0, 0, 0)

    def with_layout(self, layout: str) -> Dataset:
        """The same data set with its boards in another layout."""
        boards = _core.boards_of(list(self.positions), {**self._shape(), "layout": layout})
        return replace(self, boards=boards, layout=layout)

    @staticmethod
    def concatenate(parts: Iterable[Dataset]) -> Dataset:
        """All the rows of data sets of one board and layout."""
        parts = list(parts)
        if len({(part.layout, part.width, part.height, part.k) for part in parts}) != 1:
            raise _core.Error("expected one or more data sets, all of one board and layout")
        return replace(
            parts[0],
            positions=[position for part in parts for position in part.positions],
            boards=np.concatenate([part.boards for part in parts]),
            scores=np.concatenate([part.scores for part in parts]),
            columns=_arrays.masked(np.concatenate([part._columns() for part in parts])),
            unknown=tuple(map(sum, zip(*(part.unknown for part in parts)))),
        )

    def save(self, path: Path) -> None:
        """Writes the file that `connectk dataset --format npz` does."""
        if not _is_npz(path):
            raise _core.Error(f"a data set's file must end in .npz, which {path} does not")
        with open(path, "wb") as file:
            np.savez_compressed(
                file,
                boards=self.boards,
                scores=self.scores,
                columns=self._columns(),
                positions=np.array(self.positions, dtype=str),
                layout=self.layout,
                width=self.width,
                height=self.height,
                k=self.k,
                version=_VERSION,
            )

    @staticmethod
    def load(path: Path) -> Dataset:
        """Reads an .npz file, which knows its own board and layout."""
        try:
            with np.load(path) as file:
                if file["version"] != _VERSION:
                    raise ValueError(f"it has version {file['version']}, and not {_VERSION}")
                shape = (int(file[name]) for name in ("width", "height", "k"))
                return Dataset(
                    file["positions"].tolist(),
                    file["boards"],
                    file["scores"],
                    _arrays.masked(file["columns"]),
                    str(file["layout"]),
                    next(shape),
                    next(shape),
                    next(shape),
                )
        except _DAMAGE as error:
            raise _core.Error(f"cannot read {path} as a data set: {error}") from None

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each: position, score, column_0 and on, and the flat board from board_0."""
        import pandas

        table: dict[str, Any] = {"position": self.positions, "score": self.scores}
        table.update(
            (f"column_{n}", _arrays.nullable(part)) for n, part in enumerate(self.columns.T)
        )
        flat = self.boards.reshape(len(self), int(np.prod(self.boards.shape[1:])))
        return pandas.DataFrame(table).join(pandas.DataFrame(flat).add_prefix("board_"))

    def _shape(self) -> dict[str, Any]:
        return dict(width=self.width, height=self.height, k=self.k)

    def _columns(self) -> NDArray[np.int16]:
        return np.array(np.ma.filled(self.columns, _core.NO_SCORE), dtype=np.int16, order="C")

    def __len__(self) -> int:
        return len(self.positions)

    def __repr__(self) -> str:
        board = f"{self.width}x{self.height}, k={self.k}"
        return f"<Dataset of {len(self):,} positions on {board}, in the layout {self.layout!r}>"


def _is_npz(path: Path) -> bool:
    return os.fsdecode(path).lower().endswith(".npz")


def dataset(
    positions: int | Path | Positions = 1000,
    plies: int | tuple[int, int] | None = None,
    seed: int = 1,
    layout: str = "planes",
    *,
    width: int = 7,
    height: int = 6,
    k: int = 4,
    source: str = "random",
    against: str | None = None,
    noise: float = 0.1,
    move_time: Duration | None = None,
    time_limit: Duration | None = None,
    threads: int | None = None,
    memory: Size | None = None,
    book: bool | Path = True,
    progress: Progress = False,
) -> Dataset:
    """Makes a data set, as `connectk dataset` does: the same seed gives the same rows.

    `positions` is how many to generate: all different, with `plies` discs (a number, or the least
    and the most), from games of the agent `source` against itself or `against`, in which a share
    `noise` of the moves is random. Or it is your own: an array of boards in `layout`, a list of
    Games or texts, or the path of any file that the program reads or writes.

    Positions that are not solved within `time_limit` are left out, with a warning.
    """
    settings: dict[str, Any] = dict(layout=layout, width=width, height=height, k=k, seed=seed)
    settings.update(source=source, against=against, noise=noise, move_time=move_time)
    settings.update(time_limit=time_limit, threads=threads, memory=memory, book=book)
    if plies is not None:
        ends = plies if isinstance(plies, (tuple, list)) else (plies, plies)
        if len(ends) != 2 or not all(isinstance(end, (int, np.integer)) for end in ends):
            raise _core.Error("plies: expected a number, or the least and the most")
        if not isinstance(positions, (int, np.integer)):
            raise _core.Error("plies: only positions that are generated can be chosen by it")
        settings["first_ply"], settings["last_ply"] = ends

    if isinstance(positions, (str, os.PathLike)):
        if _is_npz(positions):
            return Dataset.load(positions).with_layout(layout)
        make, settings["positions"] = _core.read_dataset, positions
    elif isinstance(positions, Iterable):
        make, settings["positions"] = _core.label_dataset, rows(positions, "positions")
    else:
        make, settings["positions"] = _core.sample_dataset, positions
    with listener(progress, "positions") as settings["progress"]:
        texts, boards, scores, columns, unknown, notes = make(settings)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return Dataset(
        texts, boards, scores, _arrays.masked(columns), layout, width, height, k, tuple(unknown)
    )
