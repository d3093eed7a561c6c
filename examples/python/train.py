"""Trains a small network on the solver's labels, grades it, rates it, and writes it as a bot.

Needs scikit-learn and matplotlib.
"""

import argparse
import base64
import io
import json
import runpy
import sys
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from sklearn.neural_network import MLPClassifier  # type: ignore[import-untyped]

import connectk

LEVELS = ["level:random", "level:beginner", "level:learner", "level:casual", "level:careful"]

BOT = '''"""A Connect Four bot for Kaggle: a small network, which looks no moves ahead."""

import base64
import io

import numpy as np

ARRAYS = list(np.load(io.BytesIO(base64.b64decode({arrays!r}))).values())


def agent(observation, configuration):
    board, mark = np.array(observation.board), observation.mark
    values = np.stack([board == mark, board == 3 - mark], axis=-1).ravel()
    for weights, biases in zip(ARRAYS[::2], ARRAYS[1::2]):
        values = np.maximum(values, 0) @ weights + biases
    return int(np.where(board[:7] == 0, values, -np.inf).argmax())
'''

CONFIG = """name: network
games: {games}
agents:
  - {{name: network, type: kaggle, file: bot.py, python: {python}}}
  - {{name: random, type: level, level: random}}
  - {{name: casual, type: level, level: casual}}
"""


def label(count: int, seed: int) -> connectk.Dataset:
    """Positions that are quick to solve: openings are in the book, and late ones are shallow."""
    early = connectk.dataset(count // 8, (4, 7), seed, source="greedy", noise=0.3)
    late = connectk.dataset(count - len(early), (16, 36), seed, source="greedy", progress=True)
    return connectk.Dataset.concatenate([early, late])


def train(data: connectk.Dataset, held_out: connectk.Dataset, epochs: int, plot: Path) -> bytes:
    """Learns which columns have the best score. Returns each layer's weights and biases as .npz."""
    best = np.ma.filled(data.columns == data.scores[:, None], False)
    # A mirror image is a free example, but one of a held-out board would give its answer away.
    boards, best = np.vstack([data.boards, data.boards[:, :, ::-1]]), np.vstack(
        [best, best[:, ::-1]]
    )
    hidden = {
        board.tobytes() for board in np.vstack([held_out.boards, held_out.boards[:, :, ::-1]])
    }
    keep = [board.tobytes() not in hidden for board in boards]
    inputs, best = boards[keep].reshape(sum(keep), -1).astype(np.float32), best[keep]

    network = MLPClassifier((256, 128), alpha=0.01, learning_rate_init=0.002, random_state=1)
    grades = []
    for epoch in range(1, epochs + 1):
        network.partial_fit(inputs, best, classes=range(data.width))
        grade = connectk.grade(lambda x: network.predict_proba(x.reshape(len(x), -1)), held_out)
        print(f"epoch {epoch}: {grade.good:.1%} good moves, {grade.perfect:.1%} perfect")
        grades.append(grade)
    draw(grades, plot)

    file = io.BytesIO()
    np.savez(file, *(part for layer in zip(network.coefs_, network.intercepts_) for part in layer))
    return file.getvalue()


def draw(grades: list[connectk.Grade], path: Path) -> None:
    figure = Figure(layout="constrained")
    axes = figure.subplots()
    epochs = range(1, len(grades) + 1)
    for kind, color in ("good", "C0"), ("perfect", "C1"):
        share, low, high = (
            [getattr(g, kind + end) for g in grades] for end in ("", "_low", "_high")
        )
        axes.plot(epochs, share, ".-", color=color, label=f"{kind} moves")
        axes.fill_between(epochs, low, high, color=color, alpha=0.2)
        chance = getattr(grades[0], f"random_{kind}")
        axes.axhline(chance, color=color, linestyle=":", label=f"{kind} moves by chance")
    axes.set(xlabel="epoch", ylabel="share of held-out positions", ylim=(0, 1))
    axes.locator_params("x", integer=True)
    axes.legend(loc="lower right")
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--positions", type=int, default=80_000, help="to train on")
    parser.add_argument("--epochs", type=int, default=12, help="passes over them")
    parser.add_argument("--games", type=int, default=100, help="for each pair of agents")
    parser.add_argument("--out", type=Path, default="results/train", help="the folder to write")
    options = parser.parse_args()
    out = options.out
    out.mkdir(parents=True, exist_ok=True)

    data, held_out = label(options.positions, seed=1), label(
        max(options.positions // 40, 100), seed=2
    )
    arrays = train(data, held_out, options.epochs, out / "grade.png")
    (out / "bot.py").write_text(BOT.format(arrays=base64.b64encode(arrays)))
    (out / "bot.yaml").write_text(
        CONFIG.format(games=options.games, python=json.dumps(sys.executable))
    )

    bot = {"name": "network", "agent": runpy.run_path(str(out / "bot.py"))["agent"]}
    for row in connectk.match(bot, *LEVELS, games=options.games, progress=True).standings:
        print("{name:15} Elo {elo:5.0f}  ({elo_low:.0f} to {elo_high:.0f})".format(**row))
    print(f"The plot is {out / 'grade.png'}. Now run: connectk tournament {out / 'bot.yaml'}")


if __name__ == "__main__":
    main()
