"""Ctrl-C, the GIL, and arguments of every wrong kind."""

import inspect
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import warnings

import numpy as np
import pytest

import connectk
from connectk import Error, Game, Solver, VectorEnv

HUGE = dict(width=20, height=15, k=5)


def step_against_a_thinker():
    env = VectorEnv(4, "perfect", move_time="1h", **HUGE)
    env.reset()
    env.step([0] * 4)


# None of these would end for hours.
@pytest.mark.parametrize(
    "call",
    [
        lambda: Solver(**HUGE).solve(""),
        lambda: Solver(**HUGE).solve_many([""] * 5000, each_move=True),
        lambda: connectk.dataset(10**6, plies=(2, 9), time_limit="1h", **HUGE),
        lambda: connectk.grade("perfect", FAKE, move_time="1h"),
        lambda: connectk.match("perfect", "random", move_time="1h", **HUGE),
        lambda: connectk.match(lambda observation: threading.Event().wait(), "random"),
        lambda: connectk.count_by_ply(9, 7),
        step_against_a_thinker,
    ],
)
def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c(call):
    # The timer's thread needs the GIL to send the signal.
    timer = threading.Timer(0.2, signal.pthread_kill, (threading.get_ident(), signal.SIGINT))
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            call()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, earlier)


FAKE = connectk.Dataset(
    [""], np.zeros((1, 15, 20)), np.zeros(1), np.ma.zeros((1, 20)), "kaggle", **HUGE
)
ODD = [
    None,
    -1,
    0,
    2**70,
    10**5000,
    float("nan"),
    1.5,
    "",
    "\ud800",
    "a\0b",
    b"4",
    [],
    [None],
    [[1], [1, 2]],
    {},
    (1, 2, 3),
    object(),
    np.zeros((0, 3)),
    np.array(1j),
    len,
]
SMALL = dict(width=3, height=3, k=3)


def ready_env():
    env = VectorEnv(2, **SMALL)
    env.reset()
    return env


@pytest.mark.parametrize(
    "function, good",
    [
        (Game, {}),
        (Game.from_array, dict(array=np.zeros((6, 7)))),
        (Game().play, dict(column=0)),
        (Game().to_array, {}),
        (Solver, {}),
        (Solver(**SMALL).solve, dict(position="1")),
        (Solver(**SMALL).solve_many, dict(boards=["1"])),
        (VectorEnv, dict(opponent="random")),
        (ready_env().reset, {}),
        (ready_env().step, dict(columns=[0, 0])),
        (connectk.dataset, dict(positions=2, **SMALL)),
        (connectk.grade, dict(policy=lambda boards: [0] * len(boards), positions=2, **SMALL)),
        (connectk.grade_value, dict(value=lambda boards: [0] * len(boards), positions=2, **SMALL)),
        (connectk.tournament, dict(config={"games": 2, "agents": ["random", "random"]})),
        (connectk.count_lines, {}),
        (connectk.count_positions, SMALL),
    ],
)
def test_any_argument_is_taken_or_refused_with_an_error(function, good, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    refused = 0
    for name in inspect.signature(function).parameters.keys() - {"options"}:
        for value in ODD:
            if value is len and name in ("progress", "policy", "value"):
                continue
            try:
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore")
                    function(**{**good, name: value})
            except Error:
                refused += 1
    assert refused > 0


def test_threads_may_share_an_env():
    env = VectorEnv(64, "random")
    env.reset(seed=1)
    threads = [
        threading.Thread(target=lambda: [env.step(np.arange(64) % 7) for _ in range(100)])
        for _ in range(3)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert all(game.to_move == 1 and game.result is None for game in env.games())


@pytest.mark.parametrize(
    "call",
    [
        "connectk.Solver(9, 7, threads=1, memory='16M').solve('')",
        "connectk.match(lambda o: o.board.index(0), 'random', games=10**6)",
        "[env.step([0]) for _ in iter(env.reset, 0)]",
    ],
)
def test_a_daemon_thread_in_a_call_lets_the_interpreter_end(call, tmp_path):
    script = f"""
import connectk, threading, time
env = connectk.VectorEnv()
threading.Thread(target=lambda: {call}, daemon=True).start()
time.sleep(0.3)
"""
    subprocess.run(
        [sys.executable, "-c", script],
        check=True,
        timeout=300,
        env={**os.environ, "TMPDIR": str(tmp_path)},
    )


def test_a_forked_worker_gets_an_opponent_of_its_own(tmp_path):
    sign = f"open('{tmp_path}/%d' % os.getpid(), 'w')"
    (tmp_path / "pid.py").write_text(f"import os\ndef agent(obs, config): return {sign} and 0")
    env = connectk.VectorEnv(opponent=tmp_path / "pid.py")
    env.reset(seed=1)
    env.step([1])
    worker = multiprocessing.get_context("fork").Process(target=env.step, args=([1],))
    worker.start()
    worker.join()
    env.step([1])
    assert worker.exitcode == 0 and len(list(tmp_path.glob("[0-9]*"))) == 2


def test_an_argument_that_would_do_nothing_is_refused(tmp_path):
    data = connectk.dataset(5, width=4, height=4)
    (tmp_path / "bad.txt").write_text("99\n")
    for call, cause in (
        (lambda: connectk.grade("random", data, plies=3), "plies"),
        (lambda: connectk.dataset(["44"], plies=3), "plies"),
        (lambda: connectk.dataset(5, plies=(None, 20)), "plies"),
        (lambda: data.save(tmp_path / "data"), "npz"),
        (lambda: connectk.dataset(tmp_path / "bad.txt"), "bad.txt:1"),
    ):
        with pytest.raises(connectk.Error, match=cause):
            call()
