"""The game for Gymnasium. Importing this registers "connectk/ConnectK-v0".

Both environments take the keywords of `connectk.VectorEnv`, with the opponent "random" by default.
"""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._arrays import Boards
from ._core import Error
from ._env import VectorEnv

__all__ = ["ConnectKEnv", "ConnectKVectorEnv"]

_METADATA = {"render_modes": ["ansi"], "render_fps": 2}


def _make(
    count: int, render_mode: str | None, options: dict[str, Any]
) -> tuple[VectorEnv, gymnasium.Space[Any], Discrete[np.int64]]:
    if render_mode not in (None, "ansi"):
        raise Error(f"render_mode: expected None or 'ansi', not {render_mode!r}")
    env = VectorEnv(count, **{"opponent": "random", **options, "final_boards": True})
    shape, low, high = env._env.describe()
    return env, Box(low, high, shape, np.int8), Discrete(env.width)


class ConnectKEnv(gymnasium.Env[Boards, np.int64]):
    """One game. The legal columns are in info["action_mask"], and come from `action_masks()`."""

    metadata = _METADATA

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        self._env, self.observation_space, self.action_space = _make(1, render_mode, options)
        self._legal = np.ones(self._env.width, np.bool_)
        self.render_mode = render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Boards, dict[str, Any]]:
        super().reset(seed=seed)
        boards, info = self._env.reset(seed=int(self.np_random.integers(2**63)))
        return self._show(boards[0], info["action_mask"][0])

    def step(self, action: np.int64 | int) -> tuple[Boards, float, bool, bool, dict[str, Any]]:
        boards, rewards, ended, _, info = self._env.step(np.reshape(action, -1))
        if ended[0]:
            board, info = self._show(info["final_boards"][0], np.zeros_like(self._legal))
        else:
            board, info = self._show(boards[0], info["action_mask"][0])
        return board, float(rewards[0]), bool(ended[0]), False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal columns, as sb3-contrib asks for them."""
        return self._legal.copy()

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        return str(self._env.games()[0]) if self._legal.any() else "The game is over."

    def _show(self, board: Boards, legal: NDArray[np.bool_]) -> tuple[Boards, dict[str, Any]]:
        self._legal = legal
        return board, {"action_mask": legal.astype(np.int8)}


class ConnectKVectorEnv(gymnasium.vector.VectorEnv[Boards, NDArray[np.int64], NDArray[Any]]):
    """What `gymnasium.make_vec` gives. A finished game starts again in the same step."""

    metadata = {**_METADATA, "autoreset_mode": gymnasium.vector.AutoresetMode.SAME_STEP}

    def __init__(self, num_envs: int = 1, render_mode: str | None = None, **options: Any) -> None:
        self._env, self.single_observation_space, self.single_action_space = _make(
            num_envs, render_mode, options
        )
        self.num_envs = num_envs
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.render_mode = render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Boards, dict[str, Any]]:
        if not np.all((options or {}).get("reset_mask", True)):
            raise Error("reset_mask: all games are reset together, and a finished one by itself")
        super().reset(seed=seed)
        boards, info = self._env.reset(seed=int(self.np_random.integers(2**63)))
        return boards, self._info(info)

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Boards, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        boards, rewards, ended, truncated, found = self._env.step(actions)
        info = self._info(found)
        if ended.any():
            info.update(
                final_obs=found["final_boards"],
                _final_obs=ended.copy(),
                final_info={},
                _final_info=ended.copy(),
            )
        return boards, rewards, ended, truncated, info

    def render(self) -> Any:
        return tuple(map(str, self._env.games())) if self.render_mode else None

    def _info(self, found: dict[str, Any]) -> dict[str, Any]:
        return {
            "action_mask": found["action_mask"].view(np.int8),
            "_action_mask": np.ones(self.num_envs, np.bool_),
        }


gymnasium.register(
    "connectk/ConnectK-v0",
    entry_point=f"{__name__}:ConnectKEnv",
    vector_entry_point=f"{__name__}:ConnectKVectorEnv",
)
