"""The little of the very large package kaggle_environments that ConnectX agents import.

A board is a flat list, row by row from the top: 0 is empty, and 1 and 2 are the players' marks.
"""

from __future__ import annotations

import importlib.util
import random
import sys
import types
from typing import Any, NoReturn

EMPTY = 0


class Struct(dict):  # type: ignore[type-arg]
    """A dictionary whose keys are also attributes."""

    def __init__(self, **entries: Any) -> None:
        super().__init__(entries)

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


def structify(value: Any) -> Any:
    if isinstance(value, dict):
        return Struct(**{key: structify(item) for key, item in value.items()})
    return [structify(item) for item in value] if isinstance(value, list) else value


def configuration_of(columns: int, rows: int, inarow: int, seconds: float) -> Struct:
    return Struct(
        columns=columns,
        rows=rows,
        inarow=inarow,
        actTimeout=seconds,
        timeout=seconds,
        agentTimeout=60,
        episodeSteps=1000,
        steps=1000,  # Its name in the first years.
        runTimeout=1200,
    )


def discs_in(board: list[int], column: int, config: Any) -> int:
    return sum(cell != EMPTY for cell in board[column :: config.columns])


def open_columns(board: list[int], config: Any) -> list[int]:
    return [column for column in range(config.columns) if board[column] == EMPTY]


def play(board: list[int], column: int, mark: int, config: Any) -> None:
    row = config.rows - 1 - discs_in(board, column, config)
    if row < 0:
        raise ValueError(f"column {column} is full")
    board[row * config.columns + column] = mark


def is_win(board: list[int], column: int, mark: int, config: Any, has_played: bool = True) -> bool:
    """Whether the column's top disc, or else the next one to land there, completes a line."""
    row = config.rows - discs_in(board, column, config) - (0 if has_played else 1)

    def run(down: int, right: int) -> int:
        length, y, x = 0, row + down, column + right
        while 0 <= y < config.rows and 0 <= x < config.columns:
            if board[y * config.columns + x] != mark:
                break
            length, y, x = length + 1, y + down, x + right
        return length

    directions = ((0, 1), (1, 0), (1, 1), (1, -1))
    return any(run(y, x) + 1 + run(-y, -x) >= config.inarow for y, x in directions)


def random_agent(obs: Any, config: Any) -> int:
    return random.choice(open_columns(obs.board, config))


def negamax_agent(obs: Any, config: Any) -> int:
    """Looks four moves ahead, like Kaggle's, but chooses among quiet moves by chance."""

    def value(board: list[int], column: int, mark: int, depth: int) -> int:
        if is_win(board, column, mark, config, has_played=False):
            return depth
        if depth == 1:
            return 0
        after = list(board)
        play(after, column, mark, config)
        replies = open_columns(after, config)
        return -max((value(after, reply, 3 - mark, depth - 1) for reply in replies), default=0)

    columns = open_columns(obs.board, config)
    random.shuffle(columns)
    return max(columns, key=lambda column: value(obs.board, column, obs.mark, 4))


def unavailable(*arguments: Any, **options: Any) -> NoReturn:
    raise ImportError("to run games inside a bot, install kaggle-environments for its Python")


def make(name: str, configuration: dict[str, Any] | None = None, *rest: Any, **options: Any) -> Any:
    """An environment that can be looked at but not run, for files that were cut from notebooks."""
    return Struct(
        name=name,
        configuration=Struct(**{**configuration_of(7, 6, 4, 2), **(configuration or {})}),
        agents={"random": random_agent, "negamax": negamax_agent},
        render=lambda *arguments, **options: None,
        **dict.fromkeys(("run", "train", "reset", "step", "play"), unavailable),
    )


def install_if_needed() -> None:
    package = "kaggle_environments"
    if importlib.util.find_spec(package) is not None:
        return
    game = ("EMPTY", "play", "is_win", "random_agent", "negamax_agent")
    contents: dict[str, dict[str, Any]] = {
        "": {"make": make, "evaluate": unavailable},
        ".agent": {},
        ".utils": {"Struct": Struct, "structify": structify},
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
