"""Trains sb3-contrib's MaskablePPO against a level, and fails unless it then clearly beats Random.

Needs sb3-contrib, which brings PyTorch and Gymnasium.
"""

import argparse
import sys
from typing import Any

import gymnasium
import numpy as np
import torch  # type: ignore[import-not-found]
from sb3_contrib import MaskablePPO  # type: ignore[import-not-found]
from stable_baselines3.common.env_util import make_vec_env  # type: ignore[import-not-found]

import connectk
import connectk.gymnasium


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--opponent", default="level:beginner", help="the agent to train against")
    parser.add_argument("--steps", type=int, default=200_000, help="moves to learn from")
    parser.add_argument("--games", type=int, default=400, help="in the match against Random")
    parser.add_argument("--seed", type=int, default=1, help="of the training and the match")
    options = parser.parse_args()

    torch.set_num_threads(1)  # The network is too small to gain from more.
    env = make_vec_env(
        lambda: gymnasium.make("connectk/ConnectK-v0", opponent=options.opponent), n_envs=16
    )
    model = MaskablePPO(
        "MlpPolicy",
        env,
        n_steps=128,
        batch_size=256,
        learning_rate=1e-3,
        seed=options.seed,
        device="cpu",
    )
    model.learn(options.steps)

    def ppo(observation: Any) -> int:
        board = np.reshape(observation.board, (6, 7))
        planes = connectk.Game.from_array(board, layout="kaggle").to_array(layout="planes")
        column, _ = model.predict(planes, action_masks=board[0] == 0, deterministic=True)
        return int(column)

    result = connectk.match(ppo, "level:random", games=options.games, seed=options.seed)
    for row in result.standings:
        print(
            "{name:13} +{wins} ={draws} -{losses}, "
            "Elo {elo:.0f} ({elo_low:.0f} to {elo_high:.0f})".format(**row)
        )
    rows = {row["name"]: row for row in result.standings}
    learner, random = rows["ppo"], rows["level:random"]
    score = (learner["wins"] + learner["draws"] / 2) / learner["games"]
    if score < 0.8 or learner["elo_low"] <= random["elo_high"]:
        sys.exit(f"It scored {score:.1%}, and does not clearly beat Random.")
    print(f"It scored {score:.1%}, and clearly beats Random.")


if __name__ == "__main__":
    main()
