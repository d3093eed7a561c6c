"""The rules and the layouts again, in plain numpy, to hold the package against."""

import functools
import json
import os
import subprocess

import numpy as np

import connectk

LAYOUTS = ["kaggle", "signed", "canonical", "planes", "channels", "openspiel"]


class Grid:
    def __init__(self, width=7, height=6, k=4):
        self.cells, self.k = np.zeros((height, width), int), k

    @property
    def mover(self):
        return np.count_nonzero(self.cells) % 2 + 1

    def legal(self):
        return self.cells[0] == 0

    def drop(self, column):
        """Whether it wins."""
        row, mark = np.count_nonzero(self.cells[:, column] == 0) - 1, self.mover
        self.cells[row, column] = mark
        discs = set(map(tuple, np.argwhere(self.cells == mark).tolist()))
        return any(
            all(
                (row + (n - back) * down, column + (n - back) * right) in discs
                for n in range(self.k)
            )
            for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
            for back in range(self.k)
        )

    def array(self, layout, viewer=None):
        viewer = viewer or self.mover
        first, second, empty = (1 * (self.cells == mark) for mark in (1, 2, 0))
        own, other = (first, second) if viewer == 1 else (second, first)
        return {
            "kaggle": self.cells,
            "signed": first - second,
            "canonical": own - other,
            "planes": np.stack([own, other], -1),
            "channels": np.stack([own, other]),
            "openspiel": np.stack([first, second, empty])[:, ::-1],
        }[layout].copy()


def score(game):
    """By trying every move."""

    @functools.cache
    def best(board):
        if game.result is not None:
            return 0 if game.result == "draw" else -((game.width * game.height + 2 - game.ply) // 2)
        scores = []
        for column in game.legal_moves():
            game.play(column)
            scores.append(-best(game.to_array().tobytes()))
            game.undo()
        return max(scores)

    return best(game.to_array().tobytes())


def random_games(count, seed, **shape):
    """Some of them are over."""
    chance = np.random.default_rng(seed)
    for _ in range(count):
        game = connectk.Game(**shape)
        for _ in range(chance.integers(game.width * game.height + 1)):
            if game.result is None:
                game.play(chance.choice(game.legal_moves()))
        yield game


def program(*arguments, **options):
    command = [os.environ["CONNECTK"], *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=True, **options).stdout


def objects(*arguments, **options):
    return [json.loads(line) for line in program(*arguments, "--json", **options).splitlines()]
