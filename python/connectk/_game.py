"""A game, and positions in the forms that the other calls take."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, SupportsIndex, TypeAlias

from numpy.typing import ArrayLike

from . import _arrays, _core, _drawing


class Game:
    """A game of connect-k, which takes only legal moves.

    `position` is any text that the program reads, such as "4453", a FEN or a drawn board. Its
    columns count from 1, unless `zero_based` is set.
    """

    __slots__ = ("_game",)

    def __init__(
        self,
        position: str = "",
        width: int = 7,
        height: int = 6,
        k: int = 4,
        *,
        zero_based: bool = False,
    ) -> None:
        self._game = _core.parse_game(
            dict(position=position, width=width, height=height, k=k, zero_based=zero_based)
        )

    @classmethod
    def from_array(
        cls,
        array: ArrayLike,
        layout: str = "kaggle",
        k: int = 4,
        *,
        width: int | None = None,
        height: int | None = None,
    ) -> Game:
        """The game that starts from this board, whose size the array gives unless it is flat."""
        settings = dict(layout=layout, k=k, any_size=width is None and height is None)
        settings.update(width=7 if width is None else width, height=6 if height is None else height)
        return cls._of(_core.game_from_array(_arrays.cells(array, "array"), settings))

    @classmethod
    def _of(cls, core: _core.Game) -> Game:
        game = cls.__new__(cls)
        game._game = core
        return game

    def to_array(self, layout: str = "kaggle", *, player: int | None = None) -> _arrays.Boards:
        """The board, as `player` (1 or 2) sees it; by default as the side to move does."""
        return self._game.to_array(dict(layout=layout, player=player))

    def play(self, column: SupportsIndex) -> None:
        """Drops a disc. An illegal move raises an Error and changes nothing."""
        self._game.play(column)

    def undo(self) -> None:
        """Takes back the last of `moves`."""
        self._game.undo()

    def copy(self) -> Game:
        """An independent game with the same moves."""
        return self._of(self._game.copy())

    def legal_moves(self) -> list[int]:
        """The columns that can be played; none once the game is over."""
        return self._game.legal_moves()

    def winning_cells(self) -> list[tuple[int, int]]:
        """The (column, row from the bottom) of each disc in a completed line."""
        return self._game.winning_cells()

    @property
    def moves(self) -> list[int]:
        """The columns played, since the start or since the board that was set up."""
        return self._game.moves()

    @property
    def ply(self) -> int:
        """The number of discs on the board."""
        return self._game.ply()

    @property
    def to_move(self) -> int:
        """1 for the first player, and 2 for the second."""
        return self._game.to_move()

    @property
    def result(self) -> str | None:
        """Who won: "first" or "second"; or "draw"; or None while the game is open."""
        return self._game.result() or None

    @property
    def position(self) -> str:
        """The game as the program writes it, with columns from 1."""
        return self._game.position()

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._game.shape()[0]

    @property
    def height(self) -> int:
        """The number of rows."""
        return self._game.shape()[1]

    @property
    def k(self) -> int:
        """The length of a winning line."""
        return self._game.shape()[2]

    def __getstate__(self) -> tuple[list[int], str, list[int]]:
        return self._game.shape(), self._game.start(), self.moves

    def __setstate__(self, state: tuple[list[int], str, list[int]]) -> None:
        shape, start, moves = state
        self._game = Game(start, *shape)._game
        for column in moves:
            self.play(column)

    def __eq__(self, other: object) -> bool:
        """Games are equal if their rules and boards are, by whatever moves."""
        if not isinstance(other, Game):
            return NotImplemented
        return self.k == other.k and self.to_array().tolist() == other.to_array().tolist()

    def __repr__(self) -> str:
        return f"Game({self.position!r}, width={self.width}, height={self.height}, k={self.k})"

    def __str__(self) -> str:
        return _drawing.text(self.to_array().tolist())

    def _repr_svg_(self) -> str:
        return _drawing.svg(self.to_array().tolist(), self.winning_cells())


Positions: TypeAlias = ArrayLike | Iterable[Game | str]


def unwrapped(position: object) -> object:
    return position._game if isinstance(position, Game) else position


def rows(positions: Positions, what: str) -> list[Any] | _arrays.Boards:
    """A list of games and texts, or an array of boards."""
    if isinstance(positions, (str, Game)):
        raise _core.Error(f"{what}: expected several positions; put this one in a list")
    kind = getattr(getattr(positions, "dtype", None), "kind", "O")
    if isinstance(positions, Iterable) and kind in "OUT" and getattr(positions, "ndim", 1) == 1:
        listed: list[Any] = list(positions)
        positions = listed
        if not listed or any(isinstance(row, (str, Game)) for row in listed):
            return [unwrapped(row) for row in listed]
    return _arrays.cells(positions, what)
