"""A Kaggle ConnectX agent: it wins if it can, blocks if it must, and else likes the middle."""

import random
from typing import Any

from kaggle_environments.envs.connectx.connectx import is_win  # type: ignore


def agent(observation: Any, configuration: Any) -> int:
    board: list[int] = observation.board
    width: int = configuration.columns
    columns = [column for column in range(width) if board[column] == 0]
    for mark in (observation.mark, 3 - observation.mark):
        for column in columns:
            if is_win(board, column, mark, configuration, has_played=False):
                return column
    return min(columns, key=lambda column: abs(column - (width - 1) / 2) + 2 * random.random())
