"""Many games that are stepped at once."""

from __future__ import annotations

import os
import secrets
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core
from ._arrays import Boards
from ._game import Game, Positions, rows
from ._progress import Progress
from ._solver import Batch, Duration, Solver

_inherited: list[_core.VectorEnv] = []


class VectorEnv:
    """`num_envs` games, each shown to its side to move.

    The reward, 1, 0 or -1, goes to the side that just moved. An illegal move loses. A finished game
    starts again in the same step, and no step changes the arrays of an earlier one.

    With an `opponent`, such as "level:strong" or "my_bot.py", its reply is part of the step and the
    reward is the learner's, whose `side` is "first", "second" or "random" for each game. Each game
    begins from one of `starts`, drawn at random: an array of boards, or a list of Games or texts.
    With `final_boards`, info["final_boards"] has the last board of each game that a step ended.
    """

    num_envs: int
    width: int
    height: int
    k: int
    _solver: Solver | None
    _seeded: bool
    _process: int
    _env: _core.VectorEnv

    def __init__(
        self,
        num_envs: int = 1,
        opponent: str | os.PathLike[str] | None = None,
        layout: str = "planes",
        threads: int | None = 1,
        *,
        width: int = 7,
        height: int = 6,
        k: int = 4,
        side: str = "first",
        starts: Positions | None = None,
        move_time: Duration | None = None,
        final_boards: bool = False,
    ) -> None:
        settings: dict[str, Any] = dict(
            num_envs=num_envs, opponent=opponent, layout=layout, threads=threads
        )
        settings.update(width=width, height=height, k=k, side=side, move_time=move_time)
        settings["final_boards"] = final_boards
        if starts is not None:
            listed = rows(starts, "starts")
            if isinstance(listed, list):  # As Games, they can be pickled.
                listed = [
                    Game._of(row.copy()) if isinstance(row, _core.Game) else row for row in listed
                ]
            settings["starts"] = listed
        self.__setstate__((settings, None))

    def reset(self, *, seed: int | None = None) -> tuple[Boards, dict[str, Any]]:
        """Starts every game. Returns the boards, and info["action_mask"] of (n, width) booleans."""
        if seed is None and not self._seeded:
            seed = secrets.randbits(64)
        boards, legal = self._own_env().reset(dict(seed=seed))
        self._seeded = True
        return boards, {"action_mask": legal}

    def step(
        self, columns: ArrayLike
    ) -> tuple[Boards, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        """Plays a column in each game. Returns boards, rewards, terminated, truncated and info."""
        env = self._own_env()
        boards, legal, rewards, ended, last = env.step(_arrays.columns(columns, "columns"))
        info: dict[str, Any] = {"action_mask": legal}
        if last is not None:
            info["final_boards"] = last
        return boards, rewards, ended, np.zeros(self.num_envs, np.bool_), info

    def games(self) -> list[Game]:
        """Copies of the games that are shown. In self-play they are boards without their moves."""
        state = self._env.state()
        if state is None:
            raise _core.Error("the games must be reset first")
        return [Game._of(game) for game in state[0]]

    def solve(
        self,
        *,
        each_move: bool = True,
        weak: bool = False,
        time_limit: Duration | None = None,
        progress: Progress = False,
    ) -> Batch:
        """The exact values of the boards that are shown, as from `Solver.solve_many`."""
        if self._solver is None:
            self._solver = Solver(
                self.width, self.height, self.k, threads=self._settings["threads"]
            )
        return self._solver.solve_many(
            self.games(), each_move=each_move, weak=weak, time_limit=time_limit, progress=progress
        )

    def _own_env(self) -> _core.VectorEnv:
        """After a fork, an external opponent is the parent's: neither to be used, nor ended."""
        if self._process != os.getpid():
            _inherited.append(self._env)
            self.__setstate__(self.__getstate__())
        return self._env

    def __getstate__(self) -> tuple[dict[str, Any], Any]:
        state = self._env.state()
        return self._settings, state and (self.games(), *state[1:])

    def __setstate__(self, state: tuple[dict[str, Any], Any]) -> None:
        settings, running = state
        starts = rows(settings["starts"], "starts") if "starts" in settings else None
        self._env = _core.VectorEnv({**settings, "starts": starts})
        self._settings = settings
        self._process = os.getpid()
        self._solver = None
        self._seeded = running is not None
        self.num_envs = int(settings["num_envs"])
        self.width, self.height, self.k = (int(settings[name]) for name in ("width", "height", "k"))
        if running is not None:
            games, seed, steps = running
            self._env.restore([game._game for game in games], seed, steps)
