"""Policies and value heads against perfect play."""

from __future__ import annotations

import json
import os
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _core
from ._arrays import Boards
from ._dataset import Dataset, dataset
from ._game import Positions
from ._progress import Progress, listener
from ._solver import Duration, Path

Model: TypeAlias = Callable[[Boards], Any]

_MOST_SUITES = 8
_suites: OrderedDict[tuple[int, str], Dataset] = OrderedDict()


@dataclass(frozen=True)
class Grade:
    """All that `connectk grade --json` gives, with columns from 0.

    A good move keeps the outcome, and a perfect one has the best score. Each share has its 95%
    interval, and what random play would get.
    """

    agent: str
    positions: int
    good: float
    good_low: float
    good_high: float
    perfect: float
    perfect_low: float
    perfect_high: float
    random_good: float
    random_perfect: float
    unknown: int
    width: int = field(repr=False)
    height: int = field(repr=False)
    k: int = field(repr=False)
    seconds_per_move: float | None = field(repr=False)
    forfeits: dict[str, int] = field(repr=False)  #: A full column counts as "illegal".
    choice_matters: dict[str, Any] = field(repr=False)  #: Where some move changes the outcome.
    stages: list[dict[str, Any]] = field(repr=False)
    mistakes: list[dict[str, Any]] = field(repr=False)  #: The worst first.


@dataclass(frozen=True)
class ValueGrade:
    """The error of guesses at the outcome, which is 1, 0 or -1 for the side to move."""

    positions: int
    mean_squared_error: float
    mean_absolute_error: float
    right_outcome: float  #: The share of the guesses that are nearest to the true outcome.
    baseline: float  #: The mean squared error of the best constant guess.


def grade(
    policy: Model | Path,
    positions: int | Dataset | Path | Positions = 1000,
    layout: str = "planes",
    *,
    batch_size: int = 1024,
    mistakes: int = 5,
    move_time: Duration | None = None,
    progress: Progress = False,
    **options: Any,
) -> Grade:
    """Grades a policy, or an agent such as "level:strong", against perfect play.

    A policy takes an array of boards in `layout`. It returns a column for each, or a row of
    preferences for each, of which the highest among the legal columns is played.

    `positions` is a Dataset, or else it and the `options` are as for `dataset`, though by default
    the positions come from greedy games. Generated positions are kept, and so solved only once.
    """
    data = _suite(positions, layout, progress, options)
    settings = dict(
        mistakes=mistakes,
        move_time=move_time,
        threads=options.get("threads"),
        seed=options.get("seed", 1),
    )
    if isinstance(policy, (str, os.PathLike)):
        policy = os.fspath(policy)
        with listener(progress, "graded") as report:
            found = json.loads(_grader(data, agent=policy, progress=report, **settings).of_agent())
    else:
        grader = _grader(data, agent=getattr(policy, "__name__", type(policy).__name__), **settings)
        answers, seconds = _ask(policy, data.with_layout(layout).boards, batch_size, progress)
        if answers.shape[1:] == (data.width,):
            found = json.loads(grader.of_preferences(answers.astype(np.float64, order="C")))
        elif _flat(answers).ndim > 1:
            raise _core.Error(
                f"a policy's answer has the shape (n,) or (n, {data.width}), not {answers.shape}"
            )
        else:
            found = json.loads(grader.of_columns(_arrays.columns(_flat(answers), "the policy")))
        found["seconds_per_move"] = seconds / len(data)
    for mistake in found["mistakes"]:
        mistake.update(played=mistake["played"] - 1, best=[n - 1 for n in mistake["best"]])
    found.update(
        {part.name: float(found[part.name]) for part in fields(Grade) if part.type == "float"}
    )
    return Grade(**{part.name: found[part.name] for part in fields(Grade)})


def grade_value(
    value: Model,
    positions: int | Dataset | Path | Positions = 1000,
    layout: str = "planes",
    *,
    batch_size: int = 1024,
    progress: Progress = False,
    **options: Any,
) -> ValueGrade:
    """Grades a value head, which takes an array of boards and guesses each one's outcome.

    A guess is for the side to move, from -1 for a loss to 1 for a win. The rest is as for `grade`.
    """
    data = _suite(positions, layout, progress, options)
    grader = _grader(data)
    answers, _ = _ask(value, data.with_layout(layout).boards, batch_size, progress)
    return ValueGrade(*grader.of_values(_flat(answers).astype(np.float64, order="C")))


def _suite(positions: Any, layout: str, progress: Progress, options: dict[str, Any]) -> Dataset:
    if isinstance(positions, Dataset):
        if unused := options.keys() - {"threads", "seed"}:
            raise _core.Error(f"{min(unused)}: a Dataset is graded as it is, without this option")
        return positions
    if not isinstance(positions, (int, np.integer)):
        return dataset(positions, layout=layout, progress=progress, **options)
    options = {"width": 7, "height": 6, "k": 4, "seed": 1, **options}
    options.setdefault("source", _core.suite_source(options))
    key = int(positions), repr(sorted({**options, "threads": None}.items()))
    if key not in _suites:
        _suites[key] = dataset(positions, layout=layout, progress=progress, **options)
        while len(_suites) > _MOST_SUITES:
            _suites.popitem(last=False)
    return _suites[key]


def _grader(data: Dataset, **settings: Any) -> _core.Grader:
    settings.update(data._shape(), layout=data.layout)
    return _core.Grader(list(data.positions), data._columns(), data.unknown, settings)


def _ask(
    model: Model, boards: Boards, batch_size: int, progress: Progress
) -> tuple[NDArray[Any], float]:
    """The model's answers, a row for each board, and the seconds that they took."""
    if not callable(model):
        raise _core.Error(f"expected a function of an array of boards, not {type(model).__name__}")
    if not isinstance(batch_size, (int, np.integer)) or batch_size < 1:
        raise _core.Error(f"batch_size: expected a whole number above 0, not {batch_size!r}")
    answers: list[NDArray[Any]] = []
    started = time.perf_counter()
    with listener(progress, "graded") as report:
        for start in range(0, len(boards), batch_size):
            batch = boards[start : start + batch_size]
            answer = model(batch)
            if isinstance(answer, np.ma.MaskedArray) and answer.ndim == 2:
                answer = np.ma.filled(answer.astype(np.float64), -np.inf)
            # A copy, since a model may use one buffer for all its answers.
            answers.append(_arrays.numbers(answer, "the function's answer").copy())
            if answers[-1].shape != (len(batch), *answers[0].shape[1:]):
                raise _core.Error(
                    f"for {len(batch)} boards, the function returned the shape {answers[-1].shape}"
                )
            if report:
                report(start + len(batch), len(boards))
    return np.concatenate(answers), time.perf_counter() - started


def _flat(answers: NDArray[Any]) -> NDArray[Any]:
    return answers[:, 0] if answers.shape[1:] == (1,) else answers
