"""The little of the very large package kaggle_environments that ConnectX agents import.

A board is a flat list, row by row from the top: 0 is empty, and 1 and 2 are the players' marks.
"""

from __future__ import annotations

import importlib.util
import operator
import random
import sys
import types
from typing import TYPE_CHECKING, Any, NoReturn

EMPTY = 0


class Struct(dict):  # type: ignore[type-arg]
    """A dictionary whose entries are also attributes, as long as they are set as attributes."""

    def __init__(self, **entries: Any) -> None:
        entries.pop("items", None)  # It would hide the method.
        super().__init__(entries)
        vars(self).update(entries)

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = vars(self)[name] = value

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            ...


def entry(key: str) -> property:
    return property(lambda self: self[key])


class Observation(dict):  # type: ignore[type-arg]
    step = entry("step")
    remaining_overage_time = entry("remainingOverageTime")


class Configuration(dict):  # type: ignore[type-arg]
    episode_steps = entry("episodeSteps")
    act_timeout = entry("actTimeout")
    run_timeout = entry("runTimeout")


def structify(value: Any) -> Any:
    if isinstance(value, dict):
        return Struct(**{key: structify(item) for key, item in value.items()})
    return [structify(item) for item in value] if isinstance(value, list) else value


def plain(seconds: float) -> float:
    """Kaggle's times are integers, and bots pass them to range()."""
    return int(seconds) if seconds == int(seconds) else seconds


def observation_of(board: list[int], overage: float) -> Struct:
    step = len(board) - board.count(EMPTY)
    return Struct(remainingOverageTime=plain(overage), step=step, board=board, mark=step % 2 + 1)


def configuration_of(
    columns: int, rows: int, inarow: int, seconds: float, strict: bool = False
) -> Struct:
    return Struct(
        episodeSteps=1000,
        actTimeout=plain(seconds),
        runTimeout=1200,
        columns=columns,
        rows=rows,
        inarow=inarow,
        agentTimeout=60,
        timeout=plain(seconds),
        **({} if strict else {"steps": 1000}),  # The name of episodeSteps in the first years.
    )


def column_of(answer: Any, strict: bool) -> int | None:
    """What an answer plays. Kaggle takes only an int, and None for its default action."""
    if isinstance(answer, bool):
        return None
    if strict and not isinstance(answer, int):
        return 0 if answer is None else None
    try:
        return int(operator.index(answer))
    except TypeError:
        return None


def open_columns(board: list[int], config: Any) -> list[int]:
    return [column for column in range(config.columns) if board[column] == EMPTY]


def landing_row(board: list[int], column: int, config: Any) -> int:
    row: int
    for row in reversed(range(config.rows)):
        if board[row * config.columns + column] == EMPTY:
            return row
    raise ValueError(f"column {column} is full")


def play(board: list[int], column: int, mark: int, config: Any) -> None:
    board[landing_row(board, column, config) * config.columns + column] = mark


def is_win(board: list[int], column: int, mark: int, config: Any, has_played: bool = True) -> bool:
    """Whether the mark's top disc in the column, or else the next to land there, is in a line."""
    width, height = config.columns, config.rows
    if has_played:
        row = [board[y * width + column] for y in range(height)].index(mark)
    else:
        row = landing_row(board, column, config)

    def run(down: int, right: int) -> int:
        length, y, x = 0, row + down, column + right
        while 0 <= y < height and 0 <= x < width and board[y * width + x] == mark:
            length, y, x = length + 1, y + down, x + right
        return length

    directions = ((0, 1), (1, 0), (1, 1), (1, -1))
    return any(run(y, x) + 1 + run(-y, -x) >= config.inarow for y, x in directions)


def random_agent(obs: Any, config: Any) -> int:
    return random.choice(open_columns(obs.board, config))


def negamax_agent(obs: Any, config: Any) -> int:
    """Plays the moves of Kaggle's, and draws the same random numbers, so seeded games agree."""
    board, width = list(obs.board), config.columns

    def neighbours(column: int, mark: int) -> int:
        """Kaggle's overlooks a disc below that is on the bottom row."""
        row = landing_row(board, column, config)
        sides = ((-1, column > 0), (1, column < width - 1), (width, row < config.rows - 2))
        return sum(seen and board[row * width + column + step] == mark for step, seen in sides)

    def after(column: int, mark: int, plies: int) -> float:
        cell = landing_row(board, column, config) * width + column
        board[cell] = mark
        value = -best(3 - mark, plies - 1)[0]
        board[cell] = EMPTY
        return value

    def best(mark: int, plies: int) -> tuple[float, int]:
        columns = open_columns(board, config)
        if not columns:
            return 0, 0
        win = (board.count(EMPTY) + 1) / 2
        for column in columns:
            if is_win(board, column, mark, config, has_played=False):
                return win, column
        found: tuple[float, int] = -len(board), columns[0]
        for column in columns:
            value = after(column, mark, plies) if plies else win + neighbours(column, mark)
            # A coin settles each tie, which favours the columns on the right.
            if value > found[0] or (value == found[0] and random.choice((True, False))):
                found = value, column
        return found

    return best(obs.mark, 4)[1]


agents = {"random": random_agent, "negamax": negamax_agent}


def unavailable(*arguments: Any, **options: Any) -> NoReturn:
    raise ImportError("to run games inside a bot, install kaggle-environments for its Python")


def make(name: str, configuration: dict[str, Any] | None = None, *rest: Any, **options: Any) -> Any:
    """An environment that can be looked at but not run, for files that were cut from notebooks."""
    return Struct(
        name=name,
        configuration=Struct(**{**configuration_of(7, 6, 4, 2), **(configuration or {})}),
        agents=Struct(**agents),
        render=lambda *arguments, **options: None,
        **dict.fromkeys(("run", "train", "reset", "step", "play"), unavailable),
    )


def install_if_needed() -> None:
    package = "kaggle_environments"
    if importlib.util.find_spec(package) is not None:
        return
    game = ("EMPTY", "play", "is_win", "random_agent", "negamax_agent", "agents")
    contents: dict[str, dict[str, Any]] = {
        "": {"make": make, "evaluate": unavailable},
        ".agent": {},
        ".utils": {"Struct": Struct, "structify": structify},
        ".helpers": {"Observation": Observation, "Configuration": Configuration},
        ".envs": {},
        ".envs.connectx": {},
        ".envs.connectx.connectx": {name: globals()[name] for name in game},
    }
    for suffix, names in contents.items():
        module = sys.modules[package + suffix] = types.ModuleType(package + suffix)
        vars(module).update(names, __path__=[])
        parent, _, child = module.__name__.rpartition(".")
        if parent:
            setattr(sys.modules[parent], child, module)
