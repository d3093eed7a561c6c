"""The game for PettingZoo. On the usual board, `env()` stands in for `connect_four_v3.env()`."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from ._core import Error
from ._game import Game

__all__ = ["env", "raw_env"]

_FIRST_PLAYERS_REWARD = {"first": 1, "draw": 0, "second": -1}


class raw_env(AECEnv):  # type: ignore[misc]
    """The game with no wrappers, so that an illegal move raises an Error. `game` is its Game."""

    metadata = {
        "name": "connectk_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
        "render_fps": 2,
    }

    def __init__(
        self, render_mode: str | None = None, *, width: int = 7, height: int = 6, k: int = 4
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise Error(f"render_mode: expected None, 'ansi' or 'human', not {render_mode!r}")
        self.render_mode = render_mode
        self.game = Game("", width, height, k)
        self.possible_agents = ["player_0", "player_1"]
        self.action_spaces = {agent: spaces.Discrete(width) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (height, width, 2), np.int8),
                action_mask=spaces.Box(0, 1, (width,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.game = Game("", self.game.width, self.game.height, self.game.k)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, Any]:
        board = self.game.to_array("planes", player=self.possible_agents.index(agent) + 1)
        # As in PettingZoo's own, the columns with room are shown even when the game is over.
        has_room = ~board[0].any(axis=1) & (agent == self.agent_selection)
        return {"observation": board, "action_mask": has_room.astype(np.int8)}

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.game.play(action)
        if self.game.result is not None:
            reward = _FIRST_PLAYERS_REWARD[self.game.result]
            self.rewards = dict(zip(self.possible_agents, (reward, -reward)))
            self.terminations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.possible_agents[self.game.to_move - 1]
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game, end="\n\n")
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


def env(**options: Any) -> Any:
    """The game with PettingZoo's usual wrappers, under which an illegal move loses."""
    game = wrappers.TerminateIllegalWrapper(raw_env(**options), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(game))
