"""Matches and tournaments, in which a Python function is an agent like any other."""

from __future__ import annotations

import functools
import hashlib
import inspect
import itertools
import json
import operator
import os
import pathlib
import tempfile
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from . import _core, _kaggle
from ._progress import Progress, listener
from ._solver import Duration, Path

if TYPE_CHECKING:
    import pandas

Agent: TypeAlias = str | os.PathLike[str] | Callable[..., Any] | Mapping[str, Any]


@dataclass(frozen=True)
class TournamentResult:
    """What an event's games add up to."""

    standings: list[dict[str, Any]]  #: From the first place down, as in `--json`.
    summary: dict[str, Any] = field(repr=False)  #: All that `connectk tournament --json` gives.
    games: list[dict[str, Any]] = field(repr=False)  #: As in games.jsonl.
    report: str = field(repr=False)  #: The text of report.html.
    folder: pathlib.Path | None  #: Where those files are, if `out` was given.

    def to_pandas(self) -> pandas.DataFrame:
        """The standings, with a row for each agent."""
        import pandas

        return pandas.DataFrame(self.standings).drop(columns=["above", "against"])


def tournament(
    config: Mapping[str, Any] | Path,
    out: Path | None = None,
    *,
    concurrency: int | None = None,
    progress: Progress = False,
) -> TournamentResult:
    """Plays the event of a config, which is a dict with the keys of the YAML, or a file's path.

    An entry of "agents" may also be a text such as "level:strong", a function of Kaggle's
    (observation, configuration), or a dict such as {"name": "mine", "agent": function}.

    With `out` the files stay in that folder, and the same call resumes. Functions run on this
    thread, by default in one game at a time, and what one raises ends the call.
    """
    functions: dict[str, Callable[..., Any]] = {}
    settings: dict[str, Any] = {"config": config, "concurrency": concurrency}
    if isinstance(config, Mapping):
        config = _with_durations(config)
        if isinstance(config.get("agents"), (list, tuple)):
            config["agents"] = [_entry(agent, functions) for agent in config["agents"]]
        strict = str(config.get("rules")) == "kaggle"
        functions = {key: _adapted(function, strict) for key, function in functions.items()}
        settings.update(config="config", text=_json(config))
    if functions and concurrency is None:
        settings["concurrency"] = 1

    with tempfile.TemporaryDirectory() as scratch, listener(progress, "games") as report:
        settings.update(out=scratch if out is None else out, progress=report)
        text, earlier_games, notes = _core.run_event(settings, functions)
        folder = pathlib.Path(os.fsdecode(settings["out"]))
        with open(folder / "games.jsonl", encoding="utf-8-sig") as log:
            lines = [json.loads(line) for line in log if line.strip()]
        page = (folder / "report.html").read_text(encoding="utf-8")
    if functions and earlier_games:
        notes.append(
            f"{earlier_games} games were in {folder} already; "
            "if a function now plays with other weights, choose another folder"
        )
    for note in notes:
        warnings.warn(note, stacklevel=2)
    summary = json.loads(text)
    games = sorted((line for line in lines if "moves" in line), key=operator.itemgetter("id"))
    return TournamentResult(
        summary["standings"], summary, games, page, None if out is None else folder
    )


def match(
    *agents: Agent,
    games: int = 100,
    width: int = 7,
    height: int = 6,
    k: int = 4,
    seed: int = 1,
    move_time: Duration | None = None,
    out: Path | None = None,
    concurrency: int | None = None,
    progress: Progress = False,
    **keys: Any,
) -> TournamentResult:
    """Plays `games` games between two agents, or between each pair of several.

    Agents are as for `tournament`, and further keywords are keys of its config, such as `openings`.
    """
    config = dict(
        name="match",
        agents=agents,
        games=games,
        k=k,
        seed=seed,
        board=dict(width=width, height=height),
    )
    if move_time is not None:
        config["limits"] = {"move_time": move_time}
    return tournament({**config, **keys}, out, concurrency=concurrency, progress=progress)


def _with_durations(keys: Mapping[str, Any]) -> dict[str, Any]:
    """A copy, in which limits that are numbers of seconds are written as a config has them."""
    if not isinstance(keys.get("limits"), Mapping):
        return dict(keys)
    limits = {
        key: f"{time:.9f}s" if isinstance(time, (int, float, np.number)) and time else time
        for key, time in keys["limits"].items()
    }
    return {**keys, "limits": limits}


def _entry(agent: object, functions: dict[str, Callable[..., Any]]) -> dict[str, Any]:
    """Its entry in a config. A function joins `functions`, under the key that the entry gives."""
    keys: dict[str, Any] = (
        _with_durations(agent) if isinstance(agent, Mapping) else {"agent": agent}
    )
    if not callable(keys.get("agent")):
        text = keys.get("agent", "")
        if not isinstance(text, (str, os.PathLike)):
            raise _core.Error(f"agent: expected text, a path or a function, not {text!r}")
        return keys
    function = keys.pop("agent")
    stem = str(keys.get("name", getattr(function, "__name__", type(function).__name__))).strip("<>")
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    taken = {key.rpartition("@")[0] for key in functions}
    name = next(name for name in names if name not in taken)
    key = f"{name}@{_version(function)}"
    functions[key] = function
    return {"name": name, "type": "python", "function": key, **keys}


def _version(function: Callable[..., Any]) -> str:
    """So that an edited function is not taken for the one that played."""
    while isinstance(function, functools.partial):
        function = function.func
    try:
        source = inspect.getsource(function if inspect.isroutine(function) else type(function))
    except (OSError, TypeError):
        return ""
    return hashlib.sha256(source.encode(errors="replace")).hexdigest()[:16]


def _adapted(function: Callable[..., Any], strict: bool) -> Callable[..., int | str]:
    """It returns the column, or else a text that shows what the function returned."""
    try:
        inspect.signature(function).bind(None, None)
        count = 2
    except TypeError:  # As on Kaggle, it may take only the observation.
        count = 1
    except ValueError:  # It is compiled, and does not say.
        count = 2

    def choose(
        board: list[int], seconds: float | None, overage: float | None, shape: list[int]
    ) -> int | str:
        width, height, k = shape
        observation = _kaggle.observation_of(board, 60 if overage is None else overage)
        configuration = _kaggle.configuration_of(width, height, k, seconds or 2, strict)
        answer = function(*(observation, configuration)[:count])
        column = _kaggle.column_of(answer, strict)
        return column if column is not None and 0 <= column < width else ascii(answer)

    return choose


def _json(config: dict[str, Any]) -> str:
    def plain(value: object) -> object:
        return value.item() if isinstance(value, np.generic) else os.fspath(value)  # type: ignore

    try:
        return json.dumps(config, default=plain, ensure_ascii=False, indent=1)
    except (TypeError, ValueError, RecursionError) as error:
        raise _core.Error(f"config: {error}") from None
