"""Runs a Kaggle ConnectX file as a UGI engine whose columns count from 0.

Its arguments are the file and maybe the name of the function. It reads only what connectk's own
client sends. Whatever the file raises ends it, with the traceback on standard error.
"""

from __future__ import annotations

import os
import random
import re
import sys
import traceback
from typing import Any, Callable, TextIO

import kaggle_stand_in
from kaggle_stand_in import Struct

INTRODUCTION = """id name Kaggle adapter
option name Width type spin default 7
option name Height type spin default 6
option name Connect type spin default 4
option name Seed type spin default 0
ugiok"""


def take_over_streams() -> tuple[TextIO, TextIO]:
    """Moves the protocol to where nothing that the file prints or reads can disturb it."""
    commands, answers = open(os.dup(0), encoding="ascii"), open(os.dup(1), "w", encoding="ascii")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = open(
        2, "w", buffering=1, encoding="utf-8", errors="backslashreplace", closefd=False
    )
    return commands, answers


def seed_generators(seed: int) -> None:
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)


def spell(answer: Any) -> str:
    """One word: the column if it is an integer, numpy's too, and else something that is no move."""
    if not isinstance(answer, bool):
        try:
            return str(int(answer.__index__()))
        except (AttributeError, TypeError):
            pass
    return re.sub(r"\s+", "_", f"{type(answer).__name__}:{answer!a}")[:60]


class Adapter:
    def __init__(self, path: str, entry: str | None = None) -> None:
        with open(path, "rb") as file:
            self.code = compile(file.read(), path, "exec", dont_inherit=True)
        self.entry = entry
        self.options = {"Width": 7, "Height": 6, "Connect": 4, "Seed": 0}
        self.agent: Callable[..., Any] | None = None
        self.board: list[int] = []

    def load(self) -> None:
        """As on Kaggle: fresh globals for each game, and the last callable is the agent."""
        self.agent = None
        namespace: dict[str, Any] = {}
        seed_generators(self.options["Seed"])
        exec(self.code, namespace)
        seed_generators(self.options["Seed"])
        callables = {name: value for name, value in namespace.items() if callable(value)}
        if not callables:
            sys.exit("the file defines no function; write def agent(observation, configuration)")
        if self.entry is not None and self.entry not in callables:
            sys.exit(f"the file has no function {self.entry!r}, only: {', '.join(callables)}")
        self.agent = callables[self.entry or list(callables)[-1]]

    def configuration(self, seconds: float = 2) -> Struct:
        width, height, k = (self.options[name] for name in ("Width", "Height", "Connect"))
        return kaggle_stand_in.configuration_of(width, height, k, seconds)

    def set_position(self, words: list[str]) -> None:
        configuration = self.configuration()
        self.board = [0] * (configuration.rows * configuration.columns)
        if words[0] == "fen":
            cells = re.sub(r"\d+", lambda gap: "." * int(gap[0]), words[1]).replace("/", "")
            self.board = [".ry".index(cell) for cell in cells]
        for move in words[words.index("moves") + 1 :] if "moves" in words else []:
            kaggle_stand_in.play(self.board, int(move), self.discs() % 2 + 1, configuration)

    def discs(self) -> int:
        return len(self.board) - self.board.count(0)

    def choose(self, words: list[str]) -> str:
        assert self.agent is not None
        seconds = {name: int(value) / 1000 for name, value in zip(words[::2], words[1::2])}
        observation = Struct(
            board=self.board,
            mark=self.discs() % 2 + 1,
            step=self.discs(),
            remainingOverageTime=seconds.get("overage", 0),
        )
        arguments = [observation, self.configuration(seconds["movetime"])]
        if hasattr(self.agent, "__code__"):
            del arguments[self.agent.__code__.co_argcount :]
        return spell(self.agent(*arguments))

    def obey(self, command: str, words: list[str]) -> str | None:
        if command == "ugi":
            return INTRODUCTION
        if command == "go":
            return "bestmove " + self.choose(words)
        if command == "isready":
            if self.agent is None:
                self.load()
            return "readyok"
        if command == "setoption":
            self.options[words[1]] = int(words[3])
        elif command == "uginewgame":
            self.agent = None
        elif command == "position":
            self.set_position(words)
        return None


def serve(path: str, entry: str | None = None) -> None:
    commands, answers = take_over_streams()
    sys.argv = [path]
    kaggle_stand_in.install_if_needed()
    sys.path.append(os.path.dirname(path))
    adapter = Adapter(path, entry)
    for line in commands:
        command, *words = line.split()
        if command == "quit":
            return
        answer = adapter.obey(command, words)
        if answer is not None:
            answers.write(answer + "\n")
            answers.flush()


def main() -> None:
    # os._exit() does not wait for threads that the file left running.
    try:
        serve(*sys.argv[1:])
    except SystemExit as leaving:
        print(leaving.code if isinstance(leaving.code, str) else repr(leaving), file=sys.stderr)
        os._exit(1)
    except BaseException as error:
        frames = error.__traceback__
        while frames is not None and frames.tb_frame.f_globals is globals():
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        os._exit(1)
    os._exit(0)


if __name__ == "__main__":
    main()
