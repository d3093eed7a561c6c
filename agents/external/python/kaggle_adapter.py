"""Runs a Kaggle ConnectX submission as a UGI engine whose columns count from 0.

It reads only what connectk's own client sends. Whatever the bot raises ends it, with the traceback
on standard error. "info string warning" is for the user, and "info string hint" explains the
forfeit that follows it.
"""

from __future__ import annotations

import os
import random
import re
import sys
import traceback
from types import CodeType
from typing import Any, Callable, TextIO

import kaggle_stand_in
from kaggle_stand_in import Struct

INTRODUCTION = """id name Kaggle adapter
option name Width type spin default 7
option name Height type spin default 6
option name Connect type spin default 4
option name Seed type spin default 0
ugiok"""

KAGGLE_FOLDER = "/kaggle_simulations"
USES_STEP = re.compile(rb"""\.step\b(?!\s*\()|["']step["']""")
# What a bot raises that uses something which it has not set up.
NOT_SET_UP = (NameError, TypeError, AttributeError, LookupError)
# After a longer opening a bot is shown only its first turn, since each costs a move's time.
MOST_REHEARSED_PLIES = 8


def take_over_streams() -> tuple[TextIO, TextIO]:
    """Moves the protocol to where nothing that the file prints or reads can disturb it."""
    commands = open(os.dup(0), encoding="ascii")
    answers = open(os.dup(1), "w", encoding="utf-8", errors="backslashreplace")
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


def code_of(function: Any) -> CodeType | None:
    """Behind a decorator too, such as a cache. None for a class, or an object that is called."""
    code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
    return code if isinstance(code, CodeType) else None


def likeness(name: str, function: Any) -> int:
    """How much a callable looks like an agent, from 0 to 3."""
    code = code_of(function)
    if code is None:
        return 0 if isinstance(function, type) else 3
    defaults = getattr(function, "__defaults__", None) or ()
    if not code.co_argcount or code.co_argcount - len(defaults) > 2:
        return 0
    named = re.search("agent|^act$", name, re.IGNORECASE) is not None
    return 2 * named + int(code.co_varnames[0].lower().startswith("obs"))


def takes_two(function: Any) -> bool:
    return getattr(code_of(function), "co_argcount", 0) == 2


def names_reached(name: str, namespace: dict[str, Any]) -> set[str]:
    """Its own name, those that it uses, those that they use, and so on."""
    names, waiting = {name}, [namespace[name]]
    while waiting:
        value = waiting.pop()
        if isinstance(value, type):
            waiting += map(code_of, filter(callable, vars(value).values()))
        elif callable(value):
            waiting.append(code_of(value))
        elif isinstance(value, CodeType):
            waiting += value.co_consts  # With the code of its inner functions.
            waiting += [namespace.get(used) for used in set(value.co_names) - names]
            names.update(value.co_names)
    return names


class Submission:
    """The bot's code, which is run afresh for each game, as on Kaggle."""

    def __init__(self, path: str, entry: str, strict: bool) -> None:
        with open(path, "rb") as file:
            self.source = file.read()
        self.code = compile(self.source, path, "exec", dont_inherit=True)
        self.path, self.entry, self.strict = path, entry, strict
        self.folder = os.path.dirname(path)
        self.namespace: dict[str, Any] = {}
        self.name = ""
        self.whole_source: bytes | None = None
        self.earlier_modules = set(sys.modules)

    def load(self) -> Callable[..., Any]:
        self.namespace = {}
        self.forget_modules()
        # Kaggle has the folder last on the path, where bots find it, and only while the file runs.
        if self.strict or sys.path[-1] != self.folder:
            sys.path.append(self.folder)
        exec(self.code, self.namespace)
        if self.strict:
            sys.path.pop()
        names = [name for name, value in self.namespace.items() if callable(value)]
        if not names:
            sys.exit("the file defines no function; write def agent(observation, configuration)")
        if self.entry and self.entry not in names:
            sys.exit(f"the file has no function {self.entry!r}, only: {', '.join(names)}")
        self.name = self.entry or names[-1]
        agent: Callable[..., Any] = self.namespace[self.name]
        return agent

    def own_modules(self) -> dict[str, str]:
        """The file of each module that it imported from its folder, but not from a venv there."""
        files, folder = {}, os.path.join(self.folder, "")
        for name in sys.modules.keys() - self.earlier_modules:
            file = str(getattr(sys.modules[name], "__dict__", {}).get("__file__"))
            if file.startswith(folder) and "/lib/python" not in file[len(folder) - 1 :]:
                files[name] = file
        return files

    def forget_modules(self) -> None:
        """So that their globals last for one game too. Compiled code cannot be loaded twice."""
        files = [(name.partition(".")[0], file) for name, file in self.own_modules().items()]
        packages = {top for top, _ in files} - {top for top, file in files if file.endswith(".so")}
        for name in list(sys.modules):
            if name.partition(".")[0] in packages:
                del sys.modules[name]

    def sources(self) -> bytes:
        """With those of the modules that it imported from its folder when it was loaded."""
        if self.whole_source is None:
            self.whole_source = self.source
            for file in self.own_modules().values():
                if file.endswith(".py") and os.path.isfile(file):
                    with open(file, "rb") as source:
                        self.whole_source += source.read()
        return self.whole_source

    def helper_advice(self, most_likeness: int = 3) -> str | None:
        """If the file's last callable seems to be a helper, and not the agent."""
        if self.entry or self.name == "agent" or self.name not in self.namespace:
            return None
        last = self.namespace[self.name]
        own = likeness(self.name, last)
        # One that takes an observation and a configuration is a helper only if another uses it.
        is_suspect = own <= most_likeness and not (own and takes_two(last))
        called = names_reached(self.name, self.namespace)
        others = []
        for name, value in self.namespace.items():
            if getattr(value, "__globals__", None) is not self.namespace or name in called:
                continue
            uses_last = takes_two(value) and self.name in names_reached(name, self.namespace)
            if uses_last or is_suspect:
                others.append((likeness(name, value) + uses_last, name))
        rank, better = max(others, default=(0, ""))
        if rank <= own:
            return None
        return (
            f"as on Kaggle, the file's last function is its agent, but {self.name!r} looks like a "
            f"helper; move {better!r} to the end of the file, or give the option entry={better}"
        )

    def advice(self, error: BaseException) -> str | None:
        looked_there = isinstance(error, (OSError, ImportError)) and (
            KAGGLE_FOLDER.encode() in self.sources()
        )
        if looked_there or KAGGLE_FOLDER in repr(error):
            return (
                f"{KAGGLE_FOLDER}/agent/ exists only on Kaggle; find the bot's files in "
                "os.path.dirname(configuration['__raw_path__']), or in sys.path[-1] at the top of "
                "the file, which work in both places"
            )
        if self.strict and isinstance(error, ModuleNotFoundError) and self.name:
            return "as on Kaggle, import the bot's own modules at the top of the file"
        return self.helper_advice()


class Adapter:
    def __init__(self, submission: Submission, answers: TextIO) -> None:
        self.submission = submission
        self.answers = answers
        self.options = {"Width": 7, "Height": 6, "Connect": 4, "Seed": 0}
        self.agent: Callable[..., Any] | None = None
        self.start: list[int] = []
        self.moves: list[int] = []
        self.times = (2.0, 0.0)  # For the move, and beyond that.
        self.has_begun = False  # Whether the agent was called in this game.
        self.warnings: set[str] = set()
        self.uses_step: bool | None = None

    def tell(self, kind: str, text: str | None) -> None:
        if text:
            self.answers.write(f"info string {kind} {text}\n")

    def warn(self, text: str | None) -> None:
        if text and text not in self.warnings:
            self.warnings.add(text)
            self.tell("warning", text)

    def load(self) -> None:
        self.agent = None
        seed_generators(self.options["Seed"])
        self.agent = self.submission.load()
        seed_generators(self.options["Seed"])
        self.has_begun = False
        if self.uses_step is None:
            self.uses_step = USES_STEP.search(self.submission.sources()) is not None
            self.warn(self.submission.helper_advice(most_likeness=0))

    def configuration(self) -> Struct:
        width, height, k = (self.options[name] for name in ("Width", "Height", "Connect"))
        strict = self.submission.strict
        configuration = kaggle_stand_in.configuration_of(width, height, k, self.times[0], strict)
        configuration["__raw_path__"] = self.submission.path
        return configuration

    def set_position(self, words: list[str]) -> None:
        self.start = [0] * (self.options["Width"] * self.options["Height"])
        if words[0] == "fen":
            cells = re.sub(r"\d+", lambda gap: "." * int(gap[0]), words[1]).replace("/", "")
            self.start = [".ry".index(cell) for cell in cells]
        self.moves = list(map(int, words[words.index("moves") + 1 :])) if "moves" in words else []

    def step(self) -> int:
        return len(self.start) - self.start.count(0) + len(self.moves)

    def call(self, start: list[int], moves: list[int]) -> Any:
        assert self.agent is not None
        self.has_begun = True
        board, configuration = list(start), self.configuration()
        for ply, move in enumerate(moves, len(start) - start.count(0)):
            kaggle_stand_in.play(board, move, ply % 2 + 1, configuration)
        arguments = [kaggle_stand_in.observation_of(board, self.times[1]), configuration]
        if hasattr(self.agent, "__code__"):
            del arguments[self.agent.__code__.co_argcount :]
        return self.agent(*arguments)

    def rehearse(self) -> None:
        """Shows the bot the turns that the opening took from it, and ignores what it does.

        That misleads a bot which follows the game by its own answers, so not every bot gets it.
        """
        step = self.step()
        moves = [self.options["Width"] // 2] if any(self.start) else self.moves
        end = 2 if any(self.start) or step > MOST_REHEARSED_PLIES else step
        for ply in range(step % 2, end, 2):
            try:
                self.call([0] * len(self.start), moves[:ply])
            except Exception as error:
                print(f"at step {ply} of the opening, it raised {error!r}")
        seed_generators(self.options["Seed"])

    def think(self) -> Any:
        if self.has_begun or self.step() < 2:
            return self.call(self.start, self.moves)
        try:
            return self.call(self.start, self.moves)
        except NOT_SET_UP:
            pass  # If this was not the cause, it is raised again.
        self.load()
        self.rehearse()
        return self.call(self.start, self.moves)

    def spell(self, answer: Any) -> str:
        """One word: the column, or else something that is no move."""
        column = kaggle_stand_in.column_of(answer, self.submission.strict)
        if column is None or not 0 <= column < self.options["Width"]:
            self.tell("hint", self.submission.helper_advice())
        if not isinstance(answer, int) and kaggle_stand_in.column_of(answer, False) is not None:
            kind = f"{type(answer).__module__}.{type(answer).__name__}"
            advice = f"it returned a {kind}, which forfeits the game on Kaggle; return int(column)"
            self.warn(advice)
            if column is None:
                self.tell("hint", advice)
        if column is not None:
            return str(column)
        if answer is None:
            self.tell("hint", "Kaggle would play column 0 for None, as the option strict does")
        return re.sub(r"\s+", "_", f"{type(answer).__name__}:{answer!a}")[:60]

    def obey(self, command: str, words: list[str]) -> str | None:
        if command == "ugi":
            return INTRODUCTION
        if command in ("go", "rehearse"):
            self.times = int(words[1]) / 1000, int(words[3]) / 1000  # movetime MS overage MS
        if command == "go":
            return "bestmove " + self.spell(self.think())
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
        elif command == "rehearse" and self.uses_step:
            self.rehearse()
        return None


def main_file(path: str) -> str:
    """A folder or an archive also becomes the working folder."""
    scratch = os.environ.pop("CONNECTK_SCRATCH", None)
    if scratch is not None:
        import kaggle_archive

        try:
            kaggle_archive.unpack(path, scratch)
        except kaggle_archive.Refusal as refusal:
            sys.exit(f"cannot unpack the archive: {refusal}")
        path = scratch
    if not os.path.isdir(path):
        return path
    os.chdir(path)
    return os.path.join(path, "main.py")


def serve(path: str, entry: str, strict: str) -> None:
    commands, answers = take_over_streams()
    printed = sys.stderr
    sys.argv = [main_file(path)]
    kaggle_stand_in.install_if_needed()
    adapter = Adapter(Submission(sys.argv[0], entry, strict == "true"), answers)
    for line in commands:
        command, *words = line.split()
        if command == "quit":
            return
        try:
            answer = adapter.obey(command, words)
        except Exception as error:
            adapter.tell("hint", adapter.submission.advice(error))
            answers.flush()
            raise
        if answer is not None:
            if not printed.closed:
                printed.flush()  # So that half a line is kept with its own move.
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
